# data: logs 1
input: query
services:
  db:
    type: DBCPConnectionPool
    properties: {Database Connection URL: "#{db-url}", Database Driver Class Name: org.postgresql.Driver}
  csv: {type: CSVRecordSetWriter}
steps:
  query:
    type: ExecuteSQLRecord
    properties: {Database Connection Pooling Service: db, SQL Query: SELECT * FROM people, Record Writer: csv}
    to: output
