package dev.runnel.records.sql.runtime;

import dev.runnel.records.BadDataException;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The part of the budget that one operator holds. One thread uses it at a time. */
public final class Reservation implements AutoCloseable {
  // The shared counters are touched once for each slab, not for each row.
  private static final long SLAB = 16 << 10;

  private final MemoryBudget budget;
  private final Account account;
  private final String purpose;
  private long held;
  private long counted;
  private boolean budgetSpent;

  Reservation(Account account, String purpose) {
    this.budget = account.budget();
    this.account = account;
    this.purpose = purpose;
  }

  /** Counts bytes of an operator that can spill; it should once {@link #isFull}. */
  public void add(long bytes) {
    held += bytes;
    if (held - counted >= SLAB) {
      count();
    }
  }

  public long held() {
    return held;
  }

  public boolean isFull() {
    // A floor keeps the runs of a useful size while other queries crowd the budget.
    return held >= budget.share() || (budgetSpent && held >= budget.share() / 16);
  }

  /** Counts bytes that have to stay in memory, and gives up if they do not fit. */
  public void require(long bytes) {
    add(bytes);
    if (!budgetSpent) {
      return;
    }
    if (account.held() <= budget.limit()) {
      if (budget.used() > budget.limit()) {
        throw new UncheckedIOException(
            new IOException("other queries hold the memory that " + purpose + " needs"));
      }
      budgetSpent = false;
      return;
    }
    throw new BadDataException(
        "query-too-large",
        purpose
            + " needs more than the "
            + (budget.limit() >> 20)
            + " MB that queries may hold; filter earlier, split the input, or enlarge the heap");
  }

  private void count() {
    budgetSpent = !account.change(held - counted);
    counted = held;
  }

  /** Gives everything back. The reservation can be used again. */
  @Override
  public void close() {
    held = 0;
    count();
    budgetSpent = false;
  }
}
