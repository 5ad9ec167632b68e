package dev.runnel.records.sql.runtime;

import java.util.concurrent.atomic.AtomicLong;

/** The heap that running queries may fill with rows, all of them together. */
public final class MemoryBudget {
  private static final int PERCENT_OF_HEAP = 40;
  private static final int SPILLING_OPERATORS = 3;
  private static final long LARGEST_SHARE = 256L << 20;

  private final long limit;
  private final AtomicLong used = new AtomicLong();

  public MemoryBudget(long limit) {
    this.limit = limit;
  }

  /** The budget of this process. */
  public static MemoryBudget ofHeap() {
    return Heap.BUDGET;
  }

  /** The bytes that are reserved now. */
  public long used() {
    return used.get();
  }

  long limit() {
    return limit;
  }

  /** What an operator holds before it spills, leaving room for those before and after it. */
  long share() {
    return Math.min(limit / SPILLING_OPERATORS, LARGEST_SHARE);
  }

  /** Takes or returns bytes, and says whether the total is still within the limit. */
  boolean change(long bytes) {
    return used.addAndGet(bytes) <= limit;
  }

  private static final class Heap {
    static final MemoryBudget BUDGET =
        new MemoryBudget(Runtime.getRuntime().maxMemory() / 100 * PERCENT_OF_HEAP);
  }
}
