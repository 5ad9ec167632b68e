# Follows a log of JSON lines, and stores them as tab-separated text under a Hive external table.
# README.md has the commands and the table.
name: logs
parameters:
  log: "#{flow.dir}/people.log"
  directory: "#{state.dir}/personinfo"   # or webhdfs://namenode:9870/personinfo, or hdfs://...
  hadoop-config: ""                      # core-site.xml,hdfs-site.xml, if the address needs them
services:
  json:
    type: JsonTreeReader
    properties:
      # Hive reads columns by position, so their order must not depend on the order of the keys.
      Schema Access Strategy: Use 'Schema Text' Property
      Schema Text: |
        {"type": "record", "name": "Person", "fields": [
          {"name": "id", "type": "int"},
          {"name": "name", "type": ["null", "string"]},
          {"name": "age", "type": ["null", "int"]}]}
  hive-text:
    type: CSVRecordSetWriter
    properties:
      Value Separator: \t
      Include Header Line: false
      Quote Mode: Do Not Quote Values
      Escape Character: \
      Null String: \N
      Trim Fields: false
steps:
  tail:
    type: TailFile
    properties:
      File(s) to Tail: "#{log}"
    to: convert
  convert:
    type: ConvertRecord
    properties:
      Record Reader: json
      Record Writer: hive-text
    to: store
  store:
    type: PutHDFS
    properties:
      Directory: "#{directory}"
      Hadoop Configuration Resources: "#{hadoop-config}"
      # Lines that are read again after a crash have the same filename, and so are stored once.
      Conflict Resolution Strategy: replace
