package dev.runnel.records.stream;

import dev.runnel.records.Place;
import dev.runnel.records.schema.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Records with one schema, in chunks. Cutting a chunk is sequential and should be cheap; parsing
 * and transforming are left to {@link Chunk#read}, which is how one large file uses every core.
 */
public interface RecordStream extends Closeable {
  Schema schema();

  /** The next chunk, or null at the end. */
  @Nullable Chunk next() throws IOException;

  /** Transforms each batch by itself, on any thread. */
  default RecordStream map(Schema schema, UnaryOperator<Batch> transform) {
    return of(
        schema,
        () -> {
          Chunk chunk = next();
          return chunk == null ? null : () -> transform.apply(chunk.read());
        },
        this);
  }

  /** Applies {@code work} to the batches in parallel, and gives the results in order. */
  default <T> OrderedResults<T> evaluate(OrderedResults.Work<T> work) {
    return new OrderedResults<>(this, work);
  }

  /** The batches, in order. */
  default OrderedResults<Batch> batches() {
    return evaluate(batch -> batch);
  }

  /** Cuts chunks, one after another. */
  @FunctionalInterface
  interface Cutter {
    @Nullable Chunk next() throws IOException;
  }

  /** A stream of the cutter's chunks that closes {@code resource} with itself. */
  static RecordStream of(Schema schema, Cutter cutter, Closeable resource) {
    return new RecordStream() {
      @Override
      public Schema schema() {
        return schema;
      }

      @Override
      public @Nullable Chunk next() throws IOException {
        return cutter.next();
      }

      @Override
      public void close() throws IOException {
        resource.close();
      }
    };
  }

  /** A stream of rows that are in memory already. */
  static RecordStream of(Schema schema, List<@Nullable Object[]> rows) {
    Batch batch = new Batch(Place.Unit.RECORD, rows.size());
    for (@Nullable Object[] row : rows) {
      batch.add(row, batch.size() + 1L);
    }
    Queue<Chunk> chunks = new ArrayDeque<>(List.of(() -> batch));
    return of(schema, chunks::poll, () -> {});
  }
}
