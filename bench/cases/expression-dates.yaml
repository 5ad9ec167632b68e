# data: orders-json 700000
name: expression-dates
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
      /ordered: ${field.value:toDate('yyyy-MM-dd HH:mm:ss'):plus(86400000):format('dd MMM yyyy HH:mm', 'Asia/Shanghai')}
    to: output
