package dev.runnel.engine.run;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Waiting on monitors. The engine stops its threads with flags, and never interrupts them. */
final class Waits {
  private Waits() {}

  /** Waits on a monitor that the caller holds. It may return early, so check again. */
  static void on(Object monitor, Duration longest) {
    try {
      TimeUnit.NANOSECONDS.timedWait(monitor, Math.max(1, TimeUnit.NANOSECONDS.convert(longest)));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted", e);
    }
  }

  static Duration since(long nanoTime) {
    return Duration.ofNanos(System.nanoTime() - nanoTime);
  }

  static boolean hasPassed(Duration time, long sinceNanoTime) {
    return since(sinceNanoTime).compareTo(time) >= 0;
  }
}
