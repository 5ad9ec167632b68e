package dev.runnel.records.sql.relation;

import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.sql.runtime.Execution;
import dev.runnel.records.sql.scalar.Casts;
import dev.runnel.records.sql.scalar.Faults;
import dev.runnel.records.sql.scalar.SqlTypes;
import dev.runnel.records.sql.scalar.Term;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** A compiled call with an OVER. */
record WindowFunction(DataType type, Body body) {
  /** Gives the result for each row of a partition. */
  @FunctionalInterface
  interface Body {
    @Nullable Object[] evaluate(Partition partition, Execution execution);
  }

  @FunctionalInterface
  private interface OfRow {
    @Nullable Object at(Partition partition, int row);
  }

  /**
   * Picks from the positions of the rows that count: all, or with IGNORE NULLS those with a value.
   */
  @FunctionalInterface
  private interface Choice {
    @Nullable Object at(Partition partition, int row, int[] counted);
  }

  /** Adds the values that the function needs to {@code columns}. */
  static WindowFunction compile(
      RexOver call, List<Term> arguments, Frame frame, Columns columns, Casts casts) {
    return switch (call.getKind()) {
      case ROW_NUMBER -> each(Scalar.LONG, (_, row) -> row + 1L);
      case RANK -> each(Scalar.LONG, (rows, row) -> rows.firstPeer(row) + 1L);
      case DENSE_RANK -> each(Scalar.LONG, (rows, row) -> rows.peerGroup(row) + 1L);
      case PERCENT_RANK ->
          each(Scalar.DOUBLE, (rows, row) -> rows.firstPeer(row) / Math.max(rows.size() - 1.0, 1));
      case CUME_DIST ->
          each(Scalar.DOUBLE, (rows, row) -> (double) rows.afterPeers(row) / rows.size());
      case NTILE -> {
        int tiles = columns.add(casts.convert(arguments.getFirst(), Scalar.INT));
        yield each(
            Scalar.LONG, (rows, row) -> tile(row, rows.size(), positive(rows.value(row, tiles))));
      }
      case LAG, LEAD -> neighbour(call, arguments, columns, casts);
      case FIRST_VALUE, LAST_VALUE, NTH_VALUE -> inFrame(call, arguments, frame, columns, casts);
      default -> {
        Aggregation aggregation =
            new Aggregation.Request(
                    call.getAggOperator(),
                    arguments,
                    call.isDistinct(),
                    call.getType(),
                    List.of(),
                    List.of())
                .compile(casts);
        int column = columns.add(aggregation.input());
        boolean backwards = frame.shrinks() && !Aggregation.collects(call.getAggOperator());
        yield new WindowFunction(
            aggregation.type(),
            new FrameAggregate(aggregation.factory(), column, frame, backwards));
      }
    };
  }

  private static WindowFunction each(DataType type, OfRow function) {
    return new WindowFunction(type, (partition, _) -> forEachRow(partition, function));
  }

  private static @Nullable Object[] forEachRow(Partition partition, OfRow function) {
    @Nullable Object[] results = new Object[partition.size()];
    for (int row = 0; row < results.length; row++) {
      try {
        results[row] = function.at(partition, row);
      } catch (BadDataException fault) {
        throw fault.at(partition.place(row));
      }
    }
    return results;
  }

  private static int positive(@Nullable Object value) {
    if (value instanceof Integer number && number > 0) {
      return number;
    }
    throw Faults.badArgument("a window function was given " + value + "; give 1 or more");
  }

  /** The first tiles take the rows that do not divide evenly. */
  private static long tile(int row, int rows, int tiles) {
    int small = rows / tiles;
    int inLarge = rows % tiles * (small + 1);
    return 1L + (row < inLarge ? row / (small + 1) : rows % tiles + (row - inLarge) / small);
  }

  private static WindowFunction neighbour(
      RexOver call, List<Term> arguments, Columns columns, Casts casts) {
    Term otherwise = arguments.size() > 2 ? arguments.get(2) : Term.constant(SqlTypes.NULL, null);
    DataType type = SqlTypes.common(List.of(arguments.getFirst().type(), otherwise.type()));
    int value = columns.add(casts.convert(arguments.getFirst(), type));
    int fallback = columns.add(casts.convert(otherwise, type));
    int distance = columns.add(secondOrOne(arguments, casts));
    long sign = call.isA(SqlKind.LAG) ? -1 : 1;
    return choosing(
        call,
        type,
        value,
        (rows, row, counted) -> {
          if (!(rows.value(row, distance) instanceof Integer steps)) {
            return null;
          }
          if (steps == 0) {
            return rows.value(row, value);
          }
          long ahead = sign * steps;
          long at = ahead < 0 ? before(counted, row) + ahead : before(counted, row + 1) + ahead - 1;
          return at >= 0 && at < counted.length
              ? rows.value(counted[(int) at], value)
              : rows.value(row, fallback);
        });
  }

  private static WindowFunction inFrame(
      RexOver call, List<Term> arguments, Frame frame, Columns columns, Casts casts) {
    int value = columns.add(arguments.getFirst());
    int nth = columns.add(secondOrOne(arguments, casts));
    return choosing(
        call,
        arguments.getFirst().type(),
        value,
        (rows, row, counted) -> {
          int start = before(counted, frame.start(rows, row));
          int end = before(counted, frame.end(rows, row));
          long at =
              call.isA(SqlKind.LAST_VALUE) ? end - 1L : start - 1L + positive(rows.value(row, nth));
          return at >= start && at < end ? rows.value(counted[(int) at], value) : null;
        });
  }

  private static Term secondOrOne(List<Term> arguments, Casts casts) {
    return arguments.size() > 1
        ? casts.convert(arguments.get(1), Scalar.INT)
        : Term.constant(Scalar.INT, 1);
  }

  private static WindowFunction choosing(RexOver call, DataType type, int column, Choice choice) {
    return new WindowFunction(
        type,
        (partition, _) -> {
          int[] counted =
              IntStream.range(0, partition.size())
                  .filter(row -> !call.ignoreNulls() || partition.value(row, column) != null)
                  .toArray();
          return forEachRow(partition, (rows, row) -> choice.at(rows, row, counted));
        });
  }

  /** How many of the sorted positions come before the row. */
  private static int before(int[] positions, int row) {
    int found = Arrays.binarySearch(positions, row);
    return found >= 0 ? found : -found - 1;
  }
}
