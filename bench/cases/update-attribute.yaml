# data: prose 100000 each-line
name: update-attribute
input: step
steps:
  step:
    type: UpdateAttribute
    properties:
      source: ${filename:substringBefore('.'):toUpper()}
      kind: note
      Delete Attributes Expression: pa.*
    to: output
