# A source, which NiFi cannot be timed on here.
steps:
  list:
    type: ListFile
    properties: {Input Directory: "#{folder}/small"}
    to: fetch
  fetch:
    type: FetchFile
    to: drop
