package dev.runnel.records.sql.runtime;

import java.util.concurrent.CancellationException;

/** The part of the budget that one run of a query holds, through all its reservations. */
final class Account {
  private final MemoryBudget budget;
  private long held;
  private boolean closed;

  Account(MemoryBudget budget) {
    this.budget = budget;
  }

  MemoryBudget budget() {
    return budget;
  }

  synchronized long held() {
    return held;
  }

  /** Takes or returns bytes, and says whether the whole budget is still within its limit. */
  synchronized boolean change(long bytes) {
    if (!closed) {
      held += bytes;
      return budget.change(bytes);
    }
    // Chunks that were read ahead may outlive a failed run, and nothing would free what they took.
    if (bytes > 0) {
      throw new CancellationException("the query has ended");
    }
    return true;
  }

  synchronized void close() {
    change(-held);
    closed = true;
  }
}
