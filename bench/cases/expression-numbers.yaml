# data: orders-json 700000
name: expression-numbers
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
      /id: ${field.value:multiply(31):plus(7):mod(1000003)}
      /quantity: ${field.value:gt(10):ifElse(10, ${field.value})}
      /price: ${field.value:multiply(119):math('round'):divide(100.0)}
    to: output
