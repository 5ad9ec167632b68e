package dev.runnel.records.sql.relation;

import dev.runnel.records.sql.runtime.Accumulator;
import dev.runnel.records.sql.runtime.Ordering;
import dev.runnel.records.sql.runtime.Reservation;
import dev.runnel.records.sql.runtime.Row;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gathers a group's values into an array, or into text with separators. */
final class Collector implements Accumulator {
  private final List<Row> gathered = new ArrayList<>();
  private final List<SortKey> order;
  private final boolean distinct;
  private final boolean asText;
  private final Reservation memory;

  Collector(List<SortKey> order, boolean distinct, boolean asText, Reservation memory) {
    this.order = order;
    this.distinct = distinct;
    this.asText = asText;
    this.memory = memory;
  }

  /** Takes a list: the values to order by, the element, and perhaps a separator. */
  @Override
  public void add(Object value) {
    Row row = new Row(((List<?>) value).toArray(), Row.FIRST);
    if (!asText || row.values()[order.size()] != null) {
      // The result will be as large again.
      memory.require(2 * row.size());
      gathered.add(row);
    }
  }

  @Override
  public @Nullable Object result() {
    gathered.sort(SortKey.order(order));
    Set<Object> seen = new HashSet<>();
    List<@Nullable Object> elements = new ArrayList<>();
    for (Row row : gathered) {
      @Nullable Object[] parts = row.values();
      if (!distinct || seen.add(Ordering.key(parts[order.size()]))) {
        if (asText && !elements.isEmpty()) {
          elements.add(parts.length > order.size() + 1 ? parts[order.size() + 1] : ",");
        }
        elements.add(parts[order.size()]);
      }
    }
    if (elements.isEmpty()) {
      return null;
    }
    return asText
        ? elements.stream().map(part -> Objects.toString(part, "")).collect(Collectors.joining())
        : elements;
  }
}
