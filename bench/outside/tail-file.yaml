# A source, which NiFi cannot be timed on here.
steps:
  tail:
    type: TailFile
    properties: {File(s) to Tail: "#{folder}/large.log"}
    to: output
