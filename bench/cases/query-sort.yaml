# data: orders-avro 600000
name: query-sort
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
        select id, customer, price from FLOWFILE order by price desc, id
    to: {result: output}
