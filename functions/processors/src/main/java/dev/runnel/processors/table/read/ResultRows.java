package dev.runnel.processors.table.read;

import dev.runnel.processors.database.SqlFaults;
import dev.runnel.processors.table.catalog.Column;
import dev.runnel.processors.table.catalog.Dialect;
import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.Chunk;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An open result as records, read one row ahead. Only a few chunks of it are in memory at once. */
public final class ResultRows {
  private static final int CHUNK_BYTES = 256 << 10;
  private static final int VALUE_BYTES = 24;

  private final ResultSet result;
  private final ResultShape shape;
  private final Schema schema;
  private final ResultValues.Getter[] getters;
  private final int[] logicalColumns;
  private long taken;
  private @Nullable Object @Nullable [] upcoming;

  public ResultRows(ResultSet result, Dialect dialect, ResultShape shape) throws SQLException {
    List<Column> columns = Column.of(result.getMetaData());
    this.result = result;
    this.shape = shape;
    schema =
        Schema.named(
            schemaName(result),
            columns.stream().map(column -> shape.field(column, dialect)).toList());
    getters =
        columns.stream()
            .map(column -> ResultValues.getter(column, dialect))
            .toArray(ResultValues.Getter[]::new);
    logicalColumns =
        IntStream.range(0, columns.size())
            .filter(i -> ResultShape.isLogical(columns.get(i).type(dialect)))
            .toArray();
    upcoming = read();
  }

  private static String schemaName(ResultSet result) throws SQLException {
    String table =
        result.getMetaData().getColumnCount() == 0 ? null : result.getMetaData().getTableName(1);
    return "any.data."
        + (table == null || table.isEmpty() ? "result" : ResultShape.avroName(table));
  }

  public Schema schema() {
    return schema;
  }

  /** The row that the next records will start with, in its columns' own types; null at the end. */
  public @Nullable Object @Nullable [] upcoming() {
    return upcoming;
  }

  /**
   * The next rows.
   *
   * @param most how many; 0 for all
   * @param witness is shown each row in order, in its columns' own types, and must not keep it
   */
  public RecordStream take(int most, Consumer<@Nullable Object[]> witness) {
    long end = most == 0 ? Long.MAX_VALUE : taken + most;
    return RecordStream.of(schema, () -> cut(end, witness), () -> {});
  }

  private @Nullable Chunk cut(long end, Consumer<@Nullable Object[]> witness) throws IOException {
    Batch batch = new Batch(Place.Unit.RECORD, (int) Math.min(end - taken, 1024));
    for (long bytes = 0; upcoming != null && taken < end && bytes < CHUNK_BYTES; ) {
      bytes += weight(upcoming);
      batch.add(upcoming, ++taken);
      witness.accept(upcoming);
      try {
        upcoming = read();
      } catch (SQLException e) {
        throw SqlFaults.translate(e);
      }
    }
    return batch.size() == 0 ? null : () -> present(batch);
  }

  private static long weight(@Nullable Object[] row) {
    long bytes = (long) VALUE_BYTES * row.length;
    for (Object value : row) {
      if (value instanceof String text) {
        bytes += text.length();
      } else if (value instanceof byte[] binary) {
        bytes += binary.length;
      }
    }
    return bytes;
  }

  private @Nullable Object @Nullable [] read() throws SQLException {
    if (!result.next()) {
      return null;
    }
    @Nullable Object[] row = new Object[getters.length];
    for (int i = 0; i < row.length; i++) {
      try {
        row[i] = getters[i].get(result, i + 1);
      } catch (SQLException e) {
        throw located(SqlFaults.badData(e).orElseThrow(() -> e), taken + 1, i);
      } catch (BadDataException fault) {
        throw located(fault, taken + 1, i);
      }
    }
    return row;
  }

  private Batch present(Batch batch) {
    for (int i = 0; i < batch.size(); i++) {
      @Nullable Object[] row = batch.row(i);
      for (int column : logicalColumns) {
        Object value = row[column];
        try {
          row[column] = value == null ? null : shape.present(value);
        } catch (BadDataException fault) {
          throw located(fault, batch.placeNumber(i), column);
        }
      }
    }
    return batch;
  }

  private BadDataException located(BadDataException fault, long record, int column) {
    return fault.inField(schema.field(column).name()).at(new Place(Place.Unit.RECORD, record));
  }
}
