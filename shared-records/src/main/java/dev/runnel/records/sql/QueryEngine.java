package dev.runnel.records.sql;

import dev.runnel.records.Memo;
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

  private final Memo<String, Mentions> parsed = new Memo<>(sql -> new Mentions(Dialect.parse(sql)));
  private final Memo<Shape, Plan> plans;

  private record Shape(String sql, Schema input, List<DataType> parameters) {}

  /** The clock's zone is that of all dates and times. */
  public QueryEngine(Clock clock) {
    this(clock, MemoryBudget.ofHeap());
  }

  QueryEngine(Clock clock, MemoryBudget budget) {
    this.clock = clock;
    this.budget = budget;
    Casts casts = new Casts(clock.getZone());
    this.plans =
        new Memo<>(shape -> Plan.compile(shape.sql(), shape.input(), shape.parameters(), casts));
  }

  /**
   * Parses a query, with a value for each {@code ?} in it.
   *
   * @throws BadDataException if it is wrong whatever the input
   */
  public Query prepare(String sql, List<@Nullable Object> parameters) {
    Mentions mentions = parsed.get(sql);
    List<DataType> types = new ArrayList<>();
    for (Object value : parameters) {
      types.add(value == null ? SqlTypes.NULL : Types.of(value));
    }
    Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
    return new Query(
        mentions,
        input -> plans.get(new Shape(sql, input, types)),
        input -> new Execution(input, parameters, now, budget));
  }
}
