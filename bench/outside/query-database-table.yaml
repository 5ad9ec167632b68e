# A source, which NiFi cannot be timed on here.
services:
  db:
    type: DBCPConnectionPool
    properties: {Database Connection URL: "#{db-url}", Database Driver Class Name: org.postgresql.Driver}
steps:
  query:
    type: QueryDatabaseTable
    properties: {Database Connection Pooling Service: db, Table Name: people, Maximum-value Columns: id}
    to: json
  json:
    type: ConvertAvroToJSON
    to: output
