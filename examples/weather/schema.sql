CREATE TABLE IF NOT EXISTS tianqi (
  location VARCHAR(100) NOT NULL,
  loc      VARCHAR(20)  NOT NULL,
  cloud    VARCHAR(20),
  cond_txt VARCHAR(100),
  tmp      VARCHAR(20),
  wind_dir VARCHAR(100),
  PRIMARY KEY (location, loc)
);
