# JSON lines become tab-separated rows.
name: logs
input: convert
services:
  lines:
    type: JsonTreeReader
    properties:
      Schema Access Strategy: schema-text-property
      Schema Text: >
        {"name": "Entry", "type": "record", "fields":
         [{"name": "id", "type": "int"}, {"name": "name", "type": "string"}, {"name": "age", "type": "int"}]}
  rows:
    type: CSVRecordSetWriter
    properties: {Value Separator: \t, Include Header Line: false, CSV Writer: FastCSV, Escape Character: '"'}
steps:
  convert:
    type: ConvertRecord
    to: output
    properties: {Record Reader: lines, Record Writer: rows}
