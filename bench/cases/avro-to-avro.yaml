# data: orders-avro 3000000
name: avro-to-avro
input: convert
services:
  in: {type: AvroReader}
  out: {type: AvroRecordSetWriter}
steps:
  convert:
    type: ConvertRecord
    properties: {Record Reader: in, Record Writer: out}
    to: output
