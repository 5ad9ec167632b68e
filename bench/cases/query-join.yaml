# data: orders-avro 500000 any-order
name: query-join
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
        select a.id, b.id as earlier from FLOWFILE a join FLOWFILE b on a.customer = b.customer and b.id < a.id
    to: {result: output}
