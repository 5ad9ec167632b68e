# The same job as flow.yaml, with one query in place of QueryRecord and UpdateRecord.
name: alarms-one-query
time-zone: Asia/Shanghai
parameters:
  directory: "#{flow.dir}/incoming"
  db-url: "jdbc:h2:#{state.dir}/alarms;MODE=MySQL;DATABASE_TO_LOWER=TRUE;INIT=RUNSCRIPT FROM '#{flow.dir}/schema.sql'"
  db-user: ""
  db-password: ""
secrets: [db-password]

services:
  alarm-csv:
    type: CSVReader
    properties:
      Schema Access Strategy: Use 'Schema Text' Property
      Null String: NULL
      Schema Text: |
        {"type": "record", "name": "HuangshiWarn", "fields": [
          {"name": "chrono", "type": "long"},
          {"name": "loglist", "type": "string"},
          {"name": "assocLabel", "type": ["string", "null"]},
          {"name": "evtNumber", "type": "int"},
          {"name": "title", "type": "string"},
          {"name": "name", "type": "string"},
          {"name": "value", "type": "float"},
          {"name": "valueT", "type": ["string", "null"]},
          {"name": "quality", "type": "int"},
          {"name": "alarmLevel", "type": ["int", "null"]},
          {"name": "alarmState", "type": ["int", "null"]},
          {"name": "userComment", "type": ["string", "null"]},
          {"name": "threshold", "type": ["double", "null"]},
          {"name": "numParam", "type": ["double", "null"]},
          {"name": "textParam", "type": ["string", "null"]},
          {"name": "description", "type": ["string", "null"]},
          {"name": "ts", "type": "string", "logicType": "date"}]}
  avro-in: {type: AvroReader}
  avro-out: {type: AvroRecordSetWriter}
  csv-out: {type: CSVRecordSetWriter}
  db:
    type: DBCPConnectionPool
    properties:
      Database Connection URL: "#{db-url}"
      Database User: "#{db-user}"
      Password: "#{db-password}"
  alarm-table:
    type: DatabaseRecordSink
    properties:
      Database Connection Pooling Service: db
      Table Name: sync_remote_alarm
      Statement Type: UPSERT
      # remote_time holds whole seconds. The milliseconds are kept in start_ts.
      Excess Precision Behavior: Round

steps:
  list:
    type: ListFile
    properties:
      Input Directory: "#{directory}"
    to: fetch

  fetch:
    type: FetchFile
    to: extract

  extract:
    type: QueryRecord
    properties:
      Record Reader: alarm-csv
      Record Writer: avro-out
      extract: |
        select concat('1-0-', chrono, '-', name) as id, 1 as project_id, 0 as sub_project_id,
          case when description like '%氧气%' then 3 when description like '%温度%' then 1 else 24 end as type,
          alarmLevel as "level", description as content,
          case alarmState when 0 then 0 else 1 end as is_solved,
          coalesce(userComment, '') as "result",
          unix_timestamp(ts) * 1000 + cast(right(ts, 3) as integer) as start_ts, ts as remote_time,
          name as device_names, threshold, numParam as realtime_value
        from FLOWFILE
    to: {extract: store}

  store:
    type: PutRecord
    properties:
      Record Reader: avro-in
      Record Destination Service: alarm-table
    to: show

  # Only for show. Without it, records go from the file to the database with no Avro in between.
  show:
    type: ExecuteSQLRecord
    properties:
      Database Connection Pooling Service: db
      SQL Query: SELECT id, type, is_solved, start_ts, content, result FROM sync_remote_alarm ORDER BY id DESC LIMIT 5
      Record Writer: csv-out
    to: output
