-- For MySQL, and for H2 in its MySQL mode.
CREATE TABLE IF NOT EXISTS orders (
  id         BIGINT PRIMARY KEY,
  customer   VARCHAR(100) NOT NULL,
  total      DECIMAL(12, 2) NOT NULL,
  due        DATE,
  paid       BOOLEAN NOT NULL,
  updated_at DATETIME(6) NOT NULL
);
