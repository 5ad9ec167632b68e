package dev.runnel.processors.table.read;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;

/** The values of a watermark's columns in one row; none, before the first row. */
public record Position(List<Object> values) {
  public static final Position START = new Position(List.of());

  public boolean isStart() {
    return values.isEmpty();
  }

  /** Whether the database surely sorts the two apart. Of text, only its collation could tell. */
  boolean surelyDiffersFrom(Position other) {
    for (int i = 0; i < Math.min(values.size(), other.values.size()); i++) {
      boolean differs =
          switch (values.get(i)) {
            case String _ -> false;
            case BigDecimal number -> number.compareTo((BigDecimal) other.values.get(i)) != 0;
            case Double number ->
                number.doubleValue() != ((Double) other.values.get(i)).doubleValue();
            case Object value -> !Objects.deepEquals(value, other.values.get(i));
          };
      if (differs) {
        return true;
      }
    }
    return false;
  }
}
