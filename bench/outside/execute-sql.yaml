# data: logs 1
input: query
services:
  db:
    type: DBCPConnectionPool
    properties: {Database Connection URL: "#{db-url}", Database Driver Class Name: org.postgresql.Driver}
steps:
  query:
    type: ExecuteSQL
    properties: {Database Connection Pooling Service: db, SQL Query: SELECT * FROM people}
    to: output
