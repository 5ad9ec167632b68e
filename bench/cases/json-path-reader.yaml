# data: nested-json 600000
name: json-path-reader
input: convert
services:
  in:
    type: JsonPathReader
    properties:
      Schema Access Strategy: Use 'Schema Text' Property
      Schema Text: |
        {"type": "record", "name": "Visit", "fields": [
          {"name": "id", "type": "long"}, {"name": "city", "type": "string"},
          {"name": "lat", "type": "double"}, {"name": "sku", "type": "string"}]}
      id: $.id
      city: $.user.address.city
      lat: $.user.address.geo.lat
      sku: $.items[0].sku
  out: {type: JsonRecordSetWriter}
steps:
  convert:
    type: ConvertRecord
    properties: {Record Reader: in, Record Writer: out}
    to: output
