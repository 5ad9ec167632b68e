# data: orders-avro 2000000
name: free-form-text
input: convert
services:
  in: {type: AvroReader}
  out:
    type: FreeFormTextRecordSetWriter
    properties:
      Text: ${customer} in ${country:toLower()} bought ${quantity} of ${product} at ${price}
steps:
  convert:
    type: ConvertRecord
    properties: {Record Reader: in, Record Writer: out}
    to: output
