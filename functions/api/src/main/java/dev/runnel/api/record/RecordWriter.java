package dev.runnel.api.record;

import dev.runnel.api.Attributes;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.RecordEncoder;
import java.io.IOException;

/** A service that writes records as a FlowFile's content. It is used by several threads at once. */
public interface RecordWriter {
  /** An encoder for rows of the given schema. It converts them if the writer has its own schema. */
  RecordEncoder encoder(Schema schema, Attributes attributes) throws IOException;
}
