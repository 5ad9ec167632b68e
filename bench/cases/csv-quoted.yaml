# data: quoted-csv 200000
name: csv-quoted
input: convert
services:
  in:
    type: CSVReader
    properties: {CSV Format: RFC 4180, Trim double quote: false}
  out:
    type: CSVRecordSetWriter
    properties: {Escape Character: '"'}
steps:
  convert:
    type: ConvertRecord
    properties: {Record Reader: in, Record Writer: out}
    to: output
