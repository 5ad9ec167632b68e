# CSV with no header goes through a query and two field updates, with Avro between the steps and at the end.
name: alarms
time-zone: Asia/Shanghai
input: select
services:
  csv:
    type: CSVReader
    properties:
      Null String: NULL
      Schema Access Strategy: schema-text-property
      Schema Text: >
        {"name": "Alarm", "type": "record", "fields": [
         {"name": "chrono", "type": "long"}, {"name": "loglist", "type": "string"},
         {"name": "assocLabel", "type": ["null", "string"]}, {"name": "evtNumber", "type": "int"},
         {"name": "title", "type": "string"}, {"name": "name", "type": "string"},
         {"name": "value", "type": "float"}, {"name": "valueT", "type": ["null", "string"]},
         {"name": "quality", "type": "int"}, {"name": "alarmLevel", "type": ["null", "int"]},
         {"name": "alarmState", "type": ["null", "int"]}, {"name": "userComment", "type": ["null", "string"]},
         {"name": "threshold", "type": ["null", "double"]}, {"name": "numParam", "type": ["null", "double"]},
         {"name": "textParam", "type": ["null", "string"]}, {"name": "description", "type": ["null", "string"]},
         {"name": "ts", "type": "string"}]}
  read: {type: AvroReader}
  write: {type: AvroRecordSetWriter}
steps:
  select:
    type: QueryRecord
    to: {alarms: update}
    properties:
      Record Reader: csv
      Record Writer: write
      alarms: >
        SELECT '1-0-' || CAST(chrono AS VARCHAR) || '-' || name AS id, '1' AS project_id, description AS type,
        alarmLevel AS "level", description AS content, CASE alarmState WHEN 0 THEN 0 ELSE 1 END AS is_solved,
        userComment AS "result", ts AS start_ts, ts AS remote_time, name AS device_names, threshold,
        numParam AS realtime_value FROM FLOWFILE
  update:
    type: UpdateRecord
    to: output
    properties:
      Record Reader: read
      Record Writer: write
      /type: ${field.value:contains('氧气'):ifElse(3, ${field.value:contains('温度'):ifElse(1, 24)})}
      /start_ts: ${field.value:toDate('yyyy-MM-dd HH:mm:ss.SSS'):toNumber()}
