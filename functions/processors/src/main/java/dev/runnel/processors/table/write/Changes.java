package dev.runnel.processors.table.write;

import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.Batch;
import java.util.List;

/** Says what to do with a batch of records. It is called on several threads at once. */
@FunctionalInterface
public interface Changes {
  /** Consecutive records of one schema, with one thing to do. */
  record Run(Operation operation, Schema schema, Batch records) {}

  List<Run> in(Schema schema, Batch batch);

  static Changes all(Operation operation) {
    return (schema, batch) -> List.of(new Run(operation, schema, batch));
  }
}
