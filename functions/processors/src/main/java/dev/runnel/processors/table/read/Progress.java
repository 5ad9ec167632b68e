package dev.runnel.processors.table.read;

import dev.runnel.processors.table.catalog.Column;
import dev.runnel.records.BadDataException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Follows a result in a watermark's order, and knows how far it is safe to resume from. */
public final class Progress {
  private final int[] indexes;
  private Position last = Position.START;
  private Position passed = Position.START;

  public Progress(Watermark watermark, List<Column> result) {
    List<String> labels = result.stream().map(Column::name).toList();
    indexes =
        watermark.columns().stream().mapToInt(column -> indexOf(column.name(), labels)).toArray();
  }

  private static int indexOf(String name, List<String> labels) {
    return IntStream.range(0, labels.size())
        .filter(
            i ->
                labels.contains(name)
                    ? labels.get(i).equals(name)
                    : labels.get(i).equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new BadDataException(
                    "watermark-not-returned",
                    "the maximum-value column \""
                        + name
                        + "\" is not in the result; add it to \"Columns to Return\""));
  }

  public void see(@Nullable Object[] row) {
    Position position = positionOf(row);
    if (!position.isStart()) {
      if (position.surelyDiffersFrom(last)) {
        passed = last;
      }
      last = position;
    }
  }

  /** The position of the last row seen that has one. */
  public Position last() {
    return last;
  }

  /**
   * The last position all of whose rows have been seen; the start if there is none.
   *
   * @param upcoming the next row, or null at the end
   */
  public Position complete(@Nullable Object @Nullable [] upcoming) {
    return upcoming == null || positionOf(upcoming).surelyDiffersFrom(last) ? last : passed;
  }

  private Position positionOf(@Nullable Object[] row) {
    List<Object> values = new ArrayList<>(indexes.length);
    for (int index : indexes) {
      Object value = row[index];
      if (value == null) {
        return Position.START;
      }
      values.add(value);
    }
    return new Position(values);
  }
}
