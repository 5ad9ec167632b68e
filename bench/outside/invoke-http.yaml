# data: logs 50000 each-line
input: call
steps:
  call:
    type: InvokeHTTP
    properties: {HTTP Method: POST, HTTP URL: "#{api}health", HTTP/2 Disabled: "True"}
    to: {Original: output}
