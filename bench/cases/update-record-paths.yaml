# data: nested-json 240000
name: update-record-paths
input: step
services:
  in: {type: JsonTreeReader}
  out: {type: JsonRecordSetWriter}
steps:
  step:
    type: UpdateRecord
    properties:
      Record Reader: in
      Record Writer: out
      Replacement Value Strategy: Record Path Value
      /user/name: toUpperCase(.)
      /items[*][./quantity > 4]/sku: concat(., '-', /id)
      /city: substring(/user/address/city, 0, 3)
    to: output
