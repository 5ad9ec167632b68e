package dev.runnel.records.sql.runtime;

import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.OrderedResults;
import dev.runnel.records.stream.RecordStream;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows one at a time, for the operators that cannot work on batches apart. */
@FunctionalInterface
public interface Rows {
  /** Operators know their columns by position, so the streams between them name none. */
  Schema UNNAMED = Schema.of(List.of());

  int BATCH_BYTES = 256 << 10;

  /** The next row, or null at the end. */
  @Nullable Row next() throws IOException;

  static Rows of(Iterable<Row> rows) {
    Iterator<Row> rest = rows.iterator();
    return () -> rest.hasNext() ? rest.next() : null;
  }

  /** The stream's rows. Its chunks are still worked out on all cores. */
  static Rows of(RecordStream stream) {
    OrderedResults<Batch> batches = stream.batches();
    return new Rows() {
      private @Nullable Batch batch;
      private int index;

      @Override
      public @Nullable Row next() throws IOException {
        while (batch == null || index == batch.size()) {
          batch = batches.next();
          index = 0;
          if (batch == null) {
            return null;
          }
        }
        return new Row(batch.row(index), batch.place(index++));
      }
    };
  }

  /** The rows of each part in turn; {@code parts} gives null after the last. */
  static Rows concat(Parts parts) {
    return new Rows() {
      private @Nullable Rows current = () -> null;

      @Override
      public @Nullable Row next() throws IOException {
        while (current != null) {
          Row row = current.next();
          if (row != null) {
            return row;
          }
          current = parts.next();
        }
        return null;
      }
    };
  }

  /** Makes runs of rows when they are asked for. */
  @FunctionalInterface
  interface Parts {
    @Nullable Rows next() throws IOException;
  }

  /** Rows that are not worked out before the first is asked for. */
  static Rows deferred(Execution.Loader<Rows> loader) {
    Iterator<Execution.Loader<Rows>> once = List.of(loader).iterator();
    return concat(() -> once.hasNext() ? once.next().load() : null);
  }

  /** The rows as a stream that closes {@code resource} with itself. */
  default RecordStream toStream(Closeable resource) {
    return RecordStream.of(
        UNNAMED,
        () -> {
          Row row = next();
          if (row == null) {
            return null;
          }
          Batch batch = new Batch(row.place().unit(), 16);
          for (long bytes = 0; row != null; row = bytes < BATCH_BYTES ? next() : null) {
            batch.add(row.values(), row.place().number());
            bytes += row.size();
          }
          return () -> batch;
        },
        resource);
  }
}
