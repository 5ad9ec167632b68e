# data: orders-json 30000 each-line
name: json-each-line
input: convert
services:
  in: {type: JsonTreeReader}
  out: {type: JsonRecordSetWriter}
steps:
  convert:
    type: ConvertRecord
    properties: {Record Reader: in, Record Writer: out}
    to: output
