# data: logs 100000 each-line
input: fetch
steps:
  fetch:
    type: FetchFile
    properties: {File to Fetch: "#{folder}/small/0.json"}
    to: output
