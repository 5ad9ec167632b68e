# The job of flow.yaml without records: each line goes through attributes, and becomes a file.
# Given several lines at once, NiFi repeats the first. Here EvaluateJsonPath sends one FlowFile for each.
name: logs-attributes
parameters:
  log: "#{flow.dir}/people.log"
  directory: "#{state.dir}/personinfo"
  hadoop-config: ""
steps:
  tail:
    type: TailFile
    properties:
      File(s) to Tail: "#{log}"
    to: extract
  extract:
    type: EvaluateJsonPath
    properties:
      Destination: flowfile-attribute
      Path Not Found Behavior: fail
      id: $.id
      name: $.name
      age: $.age
    to: row
  row:
    type: ReplaceText
    properties:
      # A tab or a line break in a name would shift the columns, so it becomes a space.
      Replacement Value: "${id}\t${name:replaceAll('[\t\r\n]', ' ')}\t${age}\n"
    to: store
  store:
    type: PutHDFS
    properties:
      Directory: "#{directory}"
      Hadoop Configuration Resources: "#{hadoop-config}"
      Conflict Resolution Strategy: replace
