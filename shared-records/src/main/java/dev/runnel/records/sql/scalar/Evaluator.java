package dev.runnel.records.sql.scalar;

import dev.runnel.records.sql.runtime.Execution;
import org.jspecify.annotations.Nullable;

/** Works out a value for a row. Safe to share between threads. */
@FunctionalInterface
public interface Evaluator {
  @Nullable Object evaluate(@Nullable Object[] row, Execution execution);

  /** A value that is known when the query is compiled. */
  record Constant(@Nullable Object value) implements Evaluator {
    @Override
    public @Nullable Object evaluate(@Nullable Object[] row, Execution execution) {
      return value;
    }
  }

  /** A value of the row, as it is. */
  record Column(int position) implements Evaluator {
    @Override
    public @Nullable Object evaluate(@Nullable Object[] row, Execution execution) {
      return row[position];
    }
  }

  static @Nullable Object[] evaluateAll(
      Evaluator[] evaluators, @Nullable Object[] row, Execution execution) {
    @Nullable Object[] values = new Object[evaluators.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = evaluators[i].evaluate(row, execution);
    }
    return values;
  }
}
