# data: orders-avro 500000 any-order
name: query-window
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
        select id, row_number() over (partition by customer order by id) as nth,
          sum(quantity) over (partition by customer order by id) as so_far
        from FLOWFILE
    to: {result: output}
