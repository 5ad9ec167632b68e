# data: orders-json 500000
name: expression-encodings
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
      /customer: ${field.value:hash('SHA-256')}
      /country: ${field.value:base64Encode()}
      /product: ${field.value:escapeXml():urlEncode()}
    to: output
