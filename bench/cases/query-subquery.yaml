# data: orders-avro 500000
name: query-subquery
input: query
services:
  in: {type: AvroReader}
  out: {type: JsonRecordSetWriter}
steps:
  query:
    type: QueryRecord
    properties:
      Record Reader: in
      Record Writer: out
      result: |
        select id from FLOWFILE a where price > (select avg(price) from FLOWFILE b where b.country = a.country)
    to: {result: output}
