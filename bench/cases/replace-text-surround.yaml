# data: prose 5000000
name: replace-text-surround
input: step
steps:
  step:
    type: ReplaceText
    properties:
      Replacement Strategy: Surround
      Text to Prepend: <p>
      Text to Append: </p>
    to: output
