# data: nested-json 50000 each-line
name: split-json
input: split
steps:
  split:
    type: SplitJson
    properties:
      JsonPath Expression: $.items
    to: output
