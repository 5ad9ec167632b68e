# data: logs 5000 each-line
input: name
steps:
  name:
    type: UpdateAttribute
    properties: {filename: "${UUID()}"}
    to: put
  put:
    type: PutFile
    properties: {Directory: "#{folder}/written"}
    to: output
