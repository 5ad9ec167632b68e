# data: nested-json 60000 each-line
name: json-path-filters
input: extract
steps:
  extract:
    type: EvaluateJsonPath
    properties:
      Destination: flowfile-attribute
      Return Type: json
      bulk: $.items[?(@.quantity > 4)].sku
      lines: $.items.length()
      cities: $..city
    to: format
  format:
    type: ReplaceText
    properties:
      Replacement Strategy: Always Replace
      Evaluation Mode: Entire text
      Replacement Value: |
        ${bulk} ${lines} ${cities}
    to: output
