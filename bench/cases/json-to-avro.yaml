# data: nested-json 300000
name: json-to-avro
input: convert
services:
  in: {type: JsonTreeReader}
  out: {type: AvroRecordSetWriter}
steps:
  convert:
    type: ConvertRecord
    properties: {Record Reader: in, Record Writer: out}
    to: output
