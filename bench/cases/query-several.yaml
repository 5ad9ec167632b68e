# data: orders-avro 500000
name: query-several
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
      paid: |
        select id, price from FLOWFILE where paid
      open: |
        select id, price from FLOWFILE where not paid
      large: |
        select id, customer from FLOWFILE where quantity > 18
    to: {paid: output, open: output, large: output}
