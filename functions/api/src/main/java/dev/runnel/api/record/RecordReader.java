package dev.runnel.api.record;

import dev.runnel.api.FlowFile;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.util.function.Predicate;

/** A service that reads a FlowFile's content as records. It is used by several threads at once. */
public interface RecordReader {
  /**
   * Opens the records for a caller that looks only at some top-level fields. The others keep their
   * place in the schema and are still checked, but may be left null.
   */
  RecordStream open(FlowFile flowFile, Predicate<String> wantedFields) throws IOException;

  default RecordStream open(FlowFile flowFile) throws IOException {
    return open(flowFile, _ -> true);
  }
}
