# Every hour: fetch a city's weather, pick six values, store them, and show the stored row.
#
#   bin/runnel run examples/weather/flow.yaml --once
#
# For the real API and a real database, create the table in schema.sql, then:
#
#   RUNNEL_PARAM_API_KEY=... RUNNEL_PARAM_DB_PASSWORD=... bin/runnel run examples/weather/flow.yaml \
#     -p api=https://free-api.heweather.com/s6/weather -p db-url=jdbc:postgresql://localhost/weather -p db-user=me
name: weather
time-zone: Asia/Shanghai
parameters:
  api: {serve: sample-api}
  api-key: demo-key
  city: CN101010100
  db-url: "jdbc:h2:#{state.dir}/weather;INIT=RUNSCRIPT FROM '#{flow.dir}/schema.sql'"
  db-user: ""
  db-password: ""
secrets: [api-key, db-password]

services:
  db:
    type: DBCPConnectionPool
    properties:
      Database Connection URL: "#{db-url}"
      Database User: "#{db-user}"
      Password: "#{db-password}"
  csv:
    type: CSVRecordSetWriter

steps:
  fetch:
    type: InvokeHTTP
    schedule: "0 0 * * * ?"
    properties:
      HTTP URL: "#{api}/now?location=#{city}&key=#{api-key}"
    to: extract

  extract:
    type: EvaluateJsonPath
    properties:
      Destination: flowfile-attribute
      # The API reports errors with status 200. They must not become a row of empty strings.
      Path Not Found Behavior: fail
      location: $.HeWeather6[0].basic.location
      loc: $.HeWeather6[0].update.loc
      cloud: $.HeWeather6[0].now.cloud
      cond_txt: $.HeWeather6[0].now.cond_txt
      tmp: $.HeWeather6[0].now.tmp
      wind_dir: $.HeWeather6[0].now.wind_dir
    to: statement

  # The values reach the database as parameters, never as SQL. A reading that comes twice is stored once.
  statement:
    type: ReplaceText
    properties:
      Replacement Value: |
        INSERT INTO tianqi (location, loc, cloud, cond_txt, tmp, wind_dir)
        SELECT '${location}', '${loc}', '${cloud}', '${cond_txt}', '${tmp}', '${wind_dir}'
        WHERE NOT EXISTS (SELECT 1 FROM tianqi WHERE location = '${location}' AND loc = '${loc}')
    to: store

  store:
    type: PutSQL
    properties:
      JDBC Connection Pool: db
    to: show

  show:
    type: ExecuteSQLRecord
    properties:
      Database Connection Pooling Service: db
      SQL Query: SELECT * FROM tianqi WHERE location = '${location}' AND loc = '${loc}'
      Record Writer: csv
    to: output
