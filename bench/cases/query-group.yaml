# data: orders-avro 1500000 any-order
name: query-group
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
        select customer, count(*) as orders, sum(quantity) as items, max(price) as dearest
        from FLOWFILE group by customer
    to: {result: output}
