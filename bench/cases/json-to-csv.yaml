# data: orders-json 1500000
name: json-to-csv
input: convert
services:
  in: {type: JsonTreeReader}
  out:
    type: CSVRecordSetWriter
    properties: {Escape Character: '"'}
steps:
  convert:
    type: ConvertRecord
    properties: {Record Reader: in, Record Writer: out}
    to: output
