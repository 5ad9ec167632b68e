# data: quoted-csv 100000
name: csv-quoted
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
