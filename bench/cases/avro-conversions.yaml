# data: orders-avro 3000000
name: avro-conversions
input: convert
services:
  in: {type: AvroReader}
  out:
    type: AvroRecordSetWriter
    properties:
      Schema Access Strategy: Use 'Schema Text' Property
      Schema Text: |
        {"type": "record", "name": "Order", "fields": [
          {"name": "id", "type": "string"},
          {"name": "quantity", "type": "long"},
          {"name": "price", "type": {"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2}},
          {"name": "channel", "type": "string", "default": "web"}]}
steps:
  convert:
    type: ConvertRecord
    properties: {Record Reader: in, Record Writer: out}
    to: output
