package dev.runnel.records.sql.runtime;

import org.jspecify.annotations.Nullable;

/** The running result of one aggregate function over one group. */
public interface Accumulator {
  /** Takes one more value. Nulls are left out before this. */
  void add(Object value);

  /** The result so far. More rows may follow. */
  @Nullable Object result();

  /** Makes an accumulator for each group. One that grows with its rows counts them in memory. */
  @FunctionalInterface
  interface Factory {
    Accumulator create(Reservation memory);
  }
}
