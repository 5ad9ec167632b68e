# data: orders-csv 1500000
name: csv-to-json
input: convert
services:
  in: {type: CSVReader}
  out: {type: JsonRecordSetWriter}
steps:
  convert:
    type: ConvertRecord
    properties: {Record Reader: in, Record Writer: out}
    to: output
