# data: orders-avro 1500000
name: query-filter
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
        select id, customer from FLOWFILE
        where country in ('CN', 'DE', 'US', 'BR') and product like '%er%' and quantity between 3 and 9
    to: {result: output}
