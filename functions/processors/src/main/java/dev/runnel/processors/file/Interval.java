package dev.runnel.processors.file;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** The least time between two runs of a task, within a source's own schedule. */
final class Interval {
  private final Duration length;
  private final Clock clock;
  private Instant next = Instant.MIN;

  Interval(Duration length, Clock clock) {
    this.length = length;
    this.clock = clock;
  }

  boolean isDue() {
    return !clock.instant().isBefore(next);
  }

  void restart() {
    next = clock.instant().plus(length);
  }
}
