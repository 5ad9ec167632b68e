# Avro files that hold the same records differ in their bytes, so they are compared as CSV.
input: convert
services:
  avro: {type: AvroReader}
  csv: {type: CSVRecordSetWriter, properties: {Include Header Line: false}}
steps:
  convert: {type: ConvertRecord, to: output, properties: {Record Reader: avro, Record Writer: csv}}
