# data: prose 1000000
name: replace-text-regex
input: step
steps:
  step:
    type: ReplaceText
    properties:
      Search Value: (\w+)@example\.org
      Replacement Value: <$1>
    to: output
