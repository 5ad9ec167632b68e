# data: wide-csv 50000
name: csv-wide
input: convert
services:
  in: {type: CSVReader}
  out:
    type: CSVRecordSetWriter
    properties: {Escape Character: '"'}
steps:
  convert:
    type: ConvertRecord
    properties: {Record Reader: in, Record Writer: out}
    to: output
