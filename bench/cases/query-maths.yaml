# data: orders-avro 600000
name: query-maths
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
        select id * 3 + quantity as code, price * quantity as total, floor(price / 7) as band, mod(quantity, 3) as rest,
          case when paid then abs(price - 500) else -1e0 end as distance
        from FLOWFILE
    to: {result: output}
