# data: nested-json 120000 each-line
name: json-path-content
input: extract
steps:
  extract:
    type: EvaluateJsonPath
    properties:
      address: $.user.address
    to: output
