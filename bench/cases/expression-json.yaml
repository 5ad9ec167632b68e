# data: orders-json 500000
name: expression-json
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
      /country: ${literal('{"codes":["${field.value}"],"n":1}'):jsonPathSet('$.n', 2):jsonPath('$.codes[0]')}
      /product: ${allDelineatedValues(${field.value}, ' '):substring(0, 1):join('.')}
    to: output
