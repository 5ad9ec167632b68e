# data: orders-avro 600000
name: query-dates
input: query
services:
  in: {type: AvroReader}
  out: {type: JsonRecordSetWriter}
steps:
  query:
    type: QueryRecord
    properties:
      Record Reader: in
      Record Writer: out
      result: |
        select extract(year from cast(ordered as timestamp)) as y, dayofweek(cast(ordered as timestamp)) as d,
          timestampdiff(hour, timestamp '2024-01-01 00:00:00', cast(ordered as timestamp)) as hours_in
        from FLOWFILE
    to: {result: output}
