# data: orders-avro 600000 any-order
name: query-sets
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
        select customer, country from FLOWFILE where paid union select customer, country from FLOWFILE where quantity > 10
    to: {result: output}
