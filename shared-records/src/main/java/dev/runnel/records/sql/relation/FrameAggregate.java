package dev.runnel.records.sql.relation;

import dev.runnel.records.BadDataException;
import dev.runnel.records.sql.runtime.Accumulator;
import dev.runnel.records.sql.runtime.Execution;
import dev.runnel.records.sql.runtime.Reservation;
import dev.runnel.records.sql.runtime.Sizes;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate over each row's frame. While frames only grow, each row is added once; a frame that
 * slides is added up anew.
 *
 * @param backwards whether to go from the last row to the first, which makes shrinking frames grow
 */
record FrameAggregate(Accumulator.Factory factory, int column, Frame frame, boolean backwards)
    implements WindowFunction.Body {
  @Override
  public @Nullable Object[] evaluate(Partition partition, Execution execution) {
    @Nullable Object[] results = new Object[partition.size()];
    try (Reservation memory = execution.reserve("an aggregate over a window");
        Reservation kept = execution.reserve("the results of a window")) {
      Accumulator accumulator = factory.create(memory);
      Object result = accumulator.result();
      int from = backwards ? partition.size() : 0;
      int to = from;
      for (int step = 0; step < results.length; step++) {
        int row = backwards ? results.length - 1 - step : step;
        try {
          int start = frame.start(partition, row);
          int end = Math.max(frame.end(partition, row), start);
          if (start > from || end < to || (start < from && !backwards)) {
            memory.close();
            accumulator = factory.create(memory);
            result = accumulator.result();
            from = start;
            to = start;
          }
          if (start < from || end > to) {
            add(accumulator, partition, start, from);
            add(accumulator, partition, to, end);
            from = start;
            to = end;
            result = accumulator.result();
            kept.require(Sizes.of(result));
          }
          results[row] = result;
        } catch (BadDataException fault) {
          throw fault.at(partition.place(row));
        }
      }
    }
    return results;
  }

  private void add(Accumulator accumulator, Partition partition, int start, int end) {
    for (int row = start; row < end; row++) {
      Object value = partition.value(row, column);
      if (value != null) {
        accumulator.add(value);
      }
    }
  }
}
