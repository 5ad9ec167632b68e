# data: nested-json 400000
name: json-nested
input: convert
services:
  in: {type: JsonTreeReader}
  out:
    type: JsonRecordSetWriter
    properties: {Output Grouping: One Line Per Object}
steps:
  convert:
    type: ConvertRecord
    properties: {Record Reader: in, Record Writer: out}
    to: output
