package dev.runnel.records.sql.relation;

import dev.runnel.records.sql.runtime.Ordering;
import dev.runnel.records.sql.runtime.Row;
import java.util.Comparator;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.jspecify.annotations.Nullable;

/** A column to sort by. */
record SortKey(int column, boolean descending, boolean nullsFirst) {
  static SortKey ascending(int column) {
    return new SortKey(column, false, false);
  }

  static SortKey of(
      int column, RelFieldCollation.Direction direction, RelFieldCollation.NullDirection nulls) {
    return new SortKey(
        column,
        direction.isDescending(),
        nulls == RelFieldCollation.NullDirection.UNSPECIFIED
            ? direction.isDescending()
            : nulls == RelFieldCollation.NullDirection.FIRST);
  }

  int compare(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      int nullsLast = Boolean.compare(left == null, right == null);
      return nullsFirst ? -nullsLast : nullsLast;
    }
    return descending ? Ordering.compare(right, left) : Ordering.compare(left, right);
  }

  static Comparator<Row> order(List<SortKey> keys) {
    SortKey[] all = keys.toArray(SortKey[]::new);
    return (left, right) -> {
      for (SortKey key : all) {
        int sign = key.compare(left.values()[key.column], right.values()[key.column]);
        if (sign != 0) {
          return sign;
        }
      }
      return 0;
    };
  }
}
