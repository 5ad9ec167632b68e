# data: orders-avro 600000
name: query-text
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
        select upper(customer) || '/' || country as label, substring(product from 2 for 5) as part,
          replace(product, ' ', '_') as slug, position('e' in product) as e, trim(leading 'c' from customer) as trimmed
        from FLOWFILE
    to: {result: output}
