package dev.runnel.records.sql;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.sql.calcite.Dialect;
import dev.runnel.records.sql.calcite.Mentions;
import dev.runnel.records.sql.runtime.Execution;
import dev.runnel.records.sql.runtime.MemoryBudget;
import dev.runnel.records.sql.scalar.Casts;
import dev.runnel.records.sql.scalar.SqlTypes;
import dev.runnel.records.value.Types;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prepares SQL for one step, and keeps its recent plans. Safe to share between threads. */
public final class QueryEngine {
  private final Clock clock;
  private final MemoryBudget budget;
  private final Casts casts;
  private final RecentlyUsed<String, Mentions> parsed = new RecentlyUsed<>();
  private final RecentlyUsed<Shape, Plan> plans = new RecentlyUsed<>();

  private record Shape(String sql, Schema input, List<DataType> parameters) {}

  /** The clock's zone is that of all dates and times. */
  public QueryEngine(Clock clock) {
    this(clock, MemoryBudget.ofHeap());
  }

  QueryEngine(Clock clock, MemoryBudget budget) {
    this.clock = clock;
    this.budget = budget;
    this.casts = new Casts(clock.getZone());
  }

  /**
   * Parses a query, with a value for each {@code ?} in it.
   *
   * @throws BadDataException if it is wrong whatever the input
   */
  public Query prepare(String sql, List<@Nullable Object> parameters) {
    Mentions mentions = parsed.get(sql, text -> new Mentions(Dialect.parse(text)));
    List<DataType> types = new ArrayList<>();
    for (Object value : parameters) {
      types.add(value == null ? SqlTypes.NULL : Types.of(value));
    }
    Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
    return new Query(
        mentions,
        input ->
            plans.get(new Shape(sql, input, types), _ -> Plan.compile(sql, input, types, casts)),
        input -> new Execution(input, parameters, now, budget));
  }
}
