# The same job as flow.yaml without records: through Avro, then JSON, then a statement for each row.
name: table-sync-long-chain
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

steps:
  pages:
    type: GenerateTableFetch
    schedule: 10 sec
    properties:
      Database Connection Pooling Service: source
      Table Name: "#{table}"
      Maximum-value Columns: "#{watermark}"
    to: fetch

  fetch:
    type: ExecuteSQL
    properties:
      Database Connection Pooling Service: source
    to: json

  json:
    type: ConvertAvroToJSON
    to: statements

  statements:
    type: ConvertJSONToSQL
    properties:
      JDBC Connection Pool: target
      Table Name: "#{table}"
      Statement Type: UPSERT
      Unmatched Field Behavior: Fail on Unmatched Fields
    to: {sql: store, original: report}

  store:
    type: PutSQL
    properties:
      JDBC Connection Pool: target

  report:
    type: LogMessage
    properties:
      Log message: copying ${fragment.count} rows of ${generatetablefetch.tableName}
