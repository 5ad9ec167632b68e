# data: orders-json 700000
name: expression-text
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
      /customer: ${field.value:substringAfter('-'):padLeft(10, '0'):prepend('C')}
      /country: ${field.value:in('DE', 'FR'):ifElse('EU', ${field.value:toLower()})}
      /product: ${field.value:replaceAll('\s+', '_'):toUpper():replace('A', '4')}
    to: output
