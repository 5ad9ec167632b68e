# Copies a table's new and changed rows to another database. README.md has the commands.
name: table-sync
parameters:
  table: orders
  watermark: updated_at
  source-url: "jdbc:h2:#{state.dir}/source;INIT=RUNSCRIPT FROM '#{flow.dir}/source.sql'"
  source-user: ""
  source-password: ""
  target-url: "jdbc:h2:#{state.dir}/target;MODE=MySQL;INIT=RUNSCRIPT FROM '#{flow.dir}/target.sql'"
  target-user: ""
  target-password: ""
secrets: [source-password, target-password]

services:
  source:
    type: DBCPConnectionPool
    properties:
      Database Connection URL: "#{source-url}"
      Database User: "#{source-user}"
      Password: "#{source-password}"
  target:
    type: DBCPConnectionPool
    properties:
      Database Connection URL: "#{target-url}"
      Database User: "#{target-user}"
      Password: "#{target-password}"
  avro-in: {type: AvroReader}
  avro-out: {type: AvroRecordSetWriter}

steps:
  fetch:
    type: QueryDatabaseTableRecord
    schedule: 10 sec
    properties:
      Database Connection Pooling Service: source
      Table Name: "#{table}"
      Maximum-value Columns: "#{watermark}"
      Record Writer: avro-out
      Max Rows Per Flow File: 50000
    to: store

  store:
    type: PutDatabaseRecord
    properties:
      Database Connection Pooling Service: target
      Table Name: "#{table}"
      Statement Type: UPSERT
      Unmatched Field Behavior: Fail on Unmatched Fields
      Record Reader: avro-in
    to: report

  report:
    type: LogMessage
    properties:
      Log message: copied ${record.count} rows of ${tablename}
