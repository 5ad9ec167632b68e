# data: orders-avro 1000000
name: avro-snappy
input: convert
services:
  in: {type: AvroReader}
  out:
    type: AvroRecordSetWriter
    properties: {Compression Format: SNAPPY}
steps:
  convert:
    type: ConvertRecord
    properties: {Record Reader: in, Record Writer: out}
    to: output
