package dev.runnel.engine.run;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Back pressure at the door: limits the arrivals in flight by count and by bytes. */
final class Budget {
  private static final Duration RECHECK = Duration.ofMillis(50);

  private final Limits limits;
  private int count;
  private long weight;
  private int waiting;
  private boolean closed;

  Budget(Limits limits) {
    this.limits = limits;
  }

  /** Takes room if there is some now. */
  synchronized boolean tryTake(long wanted) {
    if (closed || !limits.hasRoom(count, weight, wanted)) {
      return false;
    }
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

  /** Whether nothing more can come in until something in flight ends. */
  synchronized boolean isBlocked() {
    return closed || waiting > 0;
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
