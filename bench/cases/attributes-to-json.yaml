# data: prose 100000 each-line
name: attributes-to-json
input: step
steps:
  step:
    type: AttributesToJSON
    properties:
      Attributes List: path
      Destination: flowfile-content
    to: output
