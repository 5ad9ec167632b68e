# data: prose 5000000
name: replace-text-literal
input: step
steps:
  step:
    type: ReplaceText
    properties:
      Replacement Strategy: Literal Replace
      Search Value: harbour
      Replacement Value: port
    to: output
