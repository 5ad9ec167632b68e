# Run once after each build, so that the JVM's start-up cache holds the classes that most flows need.
name: training
time-zone: Asia/Shanghai
input: extract
parameters:
  api: {serve: api}
services:
  db:
    type: DBCPConnectionPool
    properties:
      Database Connection URL: "jdbc:h2:#{state.dir}/db;INIT=CREATE TABLE IF NOT EXISTS t (id INT PRIMARY KEY, name VARCHAR(9), at BIGINT)"
  csv-in: {type: CSVReader}
  csv-out: {type: CSVRecordSetWriter}
  json-in:
    type: JsonTreeReader
    properties:
      Schema Access Strategy: schema-text-property
      Schema Text: >
        {"type": "record", "name": "T", "fields": [
         {"name": "id", "type": "int"}, {"name": "name", "type": ["null", "string"]}, {"name": "at", "type": "string"}]}
  json-out: {type: JsonRecordSetWriter}
  avro-in: {type: AvroReader}
  avro-out: {type: AvroRecordSetWriter}
steps:
  fetch:
    type: InvokeHTTP
    schedule: 1 day
    properties: {HTTP URL: "#{api}/sample"}
    to: extract
  hourly:
    type: GenerateFlowFile
    schedule: "0 0 * * * ?"
  extract:
    type: EvaluateJsonPath
    properties: {Destination: flowfile-attribute, name: $.place.name}
    to: tag
  tag:
    type: UpdateAttribute
    properties: {at: "${now():format('yyyy'):plus(1)}"}
    to: route
  route:
    type: RouteOnAttribute
    properties: {named: "${name:isEmpty():not()}"}
    to: statement
  statement:
    type: ReplaceText
    properties: {Replacement Value: "MERGE INTO t VALUES (0, '${name}', ${at})"}
    to: [store, output]
  store:
    type: PutSQL
    properties: {JDBC Connection Pool: db}
    to: read
  read:
    type: ExecuteSQLRecord
    properties: {Database Connection Pooling Service: db, SQL Query: SELECT * FROM t, Record Writer: csv-out}
    to: output

  rows:
    type: GenerateFlowFile
    properties: {Custom Text: "id,name,at,price\n1,a,2024-03-01 10:00:00.000,1.5\n"}
    to: convert
  convert:
    type: ConvertRecord
    properties: {Record Reader: csv-in, Record Writer: json-out}
    to: query
  query:
    type: QueryRecord
    properties:
      Record Reader: json-in
      Record Writer: avro-out
      plain: >
        SELECT CASE id WHEN 0 THEN 1 ELSE id END AS id, 'n' || CAST(id AS VARCHAR) AS name, "at"
        FROM FLOWFILE WHERE name LIKE 'a%' OR id > 0
      grouped: SELECT name, COUNT(*) AS n, SUM(id) AS total FROM FLOWFILE GROUP BY name ORDER BY name
    to: {plain: update, grouped: output}
  update:
    type: UpdateRecord
    properties:
      Record Reader: avro-in
      Record Writer: avro-out
      /at: ${field.value:toDate('yyyy-MM-dd HH:mm:ss.SSS'):toNumber()}
    to: insert
  insert:
    type: PutDatabaseRecord
    properties: {Record Reader: avro-in, Database Connection Pooling Service: db, Statement Type: INSERT, Table Name: t}
    to: output
