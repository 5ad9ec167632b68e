# data: orders-avro 2000000
name: avro-deflate
input: convert
services:
  in: {type: AvroReader}
  out:
    type: AvroRecordSetWriter
    properties: {Compression Format: DEFLATE}
steps:
  convert:
    type: ConvertRecord
    properties: {Record Reader: in, Record Writer: out}
    to: output
