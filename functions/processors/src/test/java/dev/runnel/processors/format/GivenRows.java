package dev.runnel.processors.format;

import dev.runnel.api.FlowFile;
import dev.runnel.api.record.RecordReader;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.RecordStream;
import java.util.List;
import java.util.function.Predicate;

/** A reader that gives the same rows, whatever the content. */
record GivenRows(Schema schema, List<Object[]> rows) implements RecordReader {
  @Override
  public RecordStream open(FlowFile flowFile, Predicate<String> wantedFields) {
    return RecordStream.of(schema, rows.stream().map(Object[]::clone).toList());
  }
}
