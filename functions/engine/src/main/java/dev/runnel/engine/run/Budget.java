package dev.runnel.engine.run;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** Back pressure at the door: limits the arrivals in flight by count and by bytes. */
final class Budget {
  private static final Duration RECHECK = Duration.ofMillis(50);

  private final Limits limits;
  private final AtomicInteger busy = new AtomicInteger();
  private int count;
  private long weight;
  private int waiting;
  private long lastRefused;
  private boolean closed;

  Budget(Limits limits) {
    this.limits = limits;
  }

  /** Takes room if there is some now, and counts the taker as {@link #busy}. */
  synchronized boolean tryTake(long wanted) {
    if (closed || !limits.hasRoom(count, weight, wanted)) {
      return false;
    }
    busy.incrementAndGet();
    count++;
    weight += wanted;
    return true;
  }

  /** Waits for room; false if the door is closed first. */
  synchronized boolean take(long wanted) {
    while (!tryTake(wanted)) {
      if (closed) {
        return false;
      }
      lastRefused = wanted;
      waiting++;
      Waits.on(this, RECHECK);
      waiting--;
    }
    return true;
  }

  /** Adds what an arrival turned out to weigh. */
  synchronized void charge(long more) {
    weight += more;
  }

  synchronized void giveBack(long taken) {
    count--;
    weight -= taken;
    if ((waiting > 0 && limits.hasSlack(count, weight)) || (closed && count == 0)) {
      notifyAll();
    }
  }

  synchronized void close() {
    closed = true;
    notifyAll();
  }

  /** Counts the arrivals being sent and the work that is queued or running. */
  void busy(int change) {
    busy.addAndGet(change);
  }

  /**
   * Whether data is in flight, yet nothing moves and nothing can come in. Only incomplete groups do
   * that.
   */
  synchronized boolean isStalled() {
    return count > 0
        && busy.get() == 0
        && (closed || (waiting > 0 && !limits.hasRoom(count, weight, lastRefused)));
  }

  synchronized boolean isDrained() {
    return closed && count == 0;
  }

  /** Waits for the flow to drain, or for a reason to close the door, but no longer than given. */
  synchronized void awaitChange(Duration longest, BooleanSupplier shouldClose) {
    if (closed ? count > 0 : !shouldClose.getAsBoolean()) {
      Waits.on(this, longest);
    }
  }

  synchronized void wake() {
    notifyAll();
  }
}
