package dev.runnel.records.sql.relation;

import dev.runnel.records.sql.runtime.Ordering;
import dev.runnel.records.sql.runtime.Reservation;
import dev.runnel.records.sql.runtime.Row;
import dev.runnel.records.sql.runtime.Rows;
import dev.runnel.records.sql.scalar.Faults;
import dev.runnel.records.sql.scalar.Logic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** The distinct rows of a subquery, which answer IN and SOME in three-valued logic. */
final class Members implements Subquery.Answer {
  private final Map<Object, @Nullable Object[]> all = new HashMap<>();
  private final List<@Nullable Object[]> withNulls = new ArrayList<>();
  private final boolean byEquality;
  private final IntPredicate holds;
  private @Nullable Object least;
  private @Nullable Object greatest;

  Members(Rows rows, SqlKind comparison, Reservation memory) throws IOException {
    byEquality = comparison == SqlKind.EQUALS;
    holds = Logic.test(comparison);
    for (Row row = rows.next(); row != null; row = rows.next()) {
      @Nullable Object[] values = row.values();
      if (!byEquality && values.length > 1) {
        throw Faults.unsupported("SOME or ALL on several columns");
      }
      if (!byEquality && values[0] != null) {
        widen(values[0]);
      } else if (all.putIfAbsent(Ordering.key(values, values.length), values) == null) {
        memory.require(row.size());
        if (hasNull(values)) {
          withNulls.add(values);
        }
      }
    }
  }

  private void widen(Object value) {
    least = least == null || Ordering.compare(value, least) < 0 ? value : least;
    greatest = greatest == null || Ordering.compare(value, greatest) > 0 ? value : greatest;
  }

  @Override
  public @Nullable Object to(@Nullable Object[] sought) {
    if (least != null && greatest != null) {
      Object value = sought[0];
      if (value == null) {
        return null;
      }
      if (holds.test(Ordering.compare(value, least))
          || holds.test(Ordering.compare(value, greatest))) {
        return true;
      }
    }
    boolean complete = !hasNull(sought);
    if (complete && all.containsKey(Ordering.key(sought, sought.length))) {
      return true;
    }
    for (@Nullable Object[] member : complete ? withNulls : all.values()) {
      if (mightEqual(sought, member)) {
        return null;
      }
    }
    return false;
  }

  private static boolean hasNull(@Nullable Object[] values) {
    return Arrays.asList(values).contains(null);
  }

  private static boolean mightEqual(@Nullable Object[] left, @Nullable Object[] right) {
    for (int i = 0; i < left.length; i++) {
      Object a = left[i];
      Object b = right[i];
      if (a != null && b != null && Ordering.compare(a, b) != 0) {
        return false;
      }
    }
    return true;
  }
}
