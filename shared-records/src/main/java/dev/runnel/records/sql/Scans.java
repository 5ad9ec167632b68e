package dev.runnel.records.sql;

import dev.runnel.records.schema.Schema;
import dev.runnel.records.sql.runtime.Execution;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.Chunk;
import dev.runnel.records.stream.OrderedResults;
import dev.runnel.records.stream.RecordStream;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Opens a query's table for each scan of it. The stream that told the schema serves the first. */
final class Scans implements Execution.Input, Closeable {
  private final Execution.Input table;
  private final Schema schema;
  private @Nullable RecordStream unused;
  private volatile boolean readToTheEnd;

  Scans(Execution.Input table) throws IOException {
    this.table = table;
    unused = table.open();
    schema = unused.schema();
  }

  Schema schema() {
    return schema;
  }

  @Override
  public synchronized RecordStream open() throws IOException {
    RecordStream stream = unused != null ? unused : table.open();
    unused = null;
    return RecordStream.of(
        schema,
        () -> {
          Chunk chunk = stream.next();
          if (chunk == null) {
            readToTheEnd = true;
          }
          return chunk;
        },
        stream);
  }

  /** Reads the table if no scan has, as when only a subquery names it. */
  void finish() throws IOException {
    if (!readToTheEnd) {
      try (RecordStream rest = open()) {
        OrderedResults<Batch> batches = rest.batches();
        while (batches.next() != null) {
          // Reading it is all that is wanted.
        }
      }
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (unused != null) {
      open().close();
    }
  }
}
