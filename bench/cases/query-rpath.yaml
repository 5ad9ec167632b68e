# data: nested-json 150000
name: query-rpath
input: query
services:
  in: {type: JsonTreeReader}
  out: {type: JsonRecordSetWriter}
steps:
  query:
    type: QueryRecord
    properties:
      Record Reader: in
      Record Writer: out
      result: |
        select id, RPATH_STRING("user", '/address/city') as city, RPATH_DOUBLE("user", '/address/geo/lat') as lat
        from FLOWFILE where RPATH_STRING("user", '/name') <> 'river'
    to: {result: output}
