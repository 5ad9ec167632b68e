package dev.runnel.engine.run;

import java.time.Duration;

/**
 * How much a running flow holds, and how long it waits.
 *
 * @param flowFiles the most arrivals in flight, and the most FlowFiles in one step's queue
 * @param bytes the most memory that those may weigh
 * @param patience how long a run that ends by itself waits for a destination
 * @param callerPatience how long a caller, or a drain, waits for one
 * @param drain how long work in flight has to finish after a request to stop
 */
public record Limits(
    int flowFiles,
    long bytes,
    Duration firstPause,
    Duration longestPause,
    Duration patience,
    Duration callerPatience,
    Duration drain) {
  public static final Limits DEFAULT =
      new Limits(
          10_000,
          16 << 20,
          Duration.ofMillis(100),
          Duration.ofSeconds(10),
          Duration.ofSeconds(60),
          Duration.ofSeconds(5),
          Duration.ofSeconds(25));

  /** The pause after so many failures in a row: it doubles with each. */
  Duration pauseAfter(int failures) {
    Duration pause = firstPause.multipliedBy(1L << Math.clamp(failures - 1, 0, 20));
    return pause.compareTo(longestPause) < 0 ? pause : longestPause;
  }

  /** Whether one more fits. The first always does, however large. */
  boolean hasRoom(int count, long weight, long added) {
    return count == 0 || (count < flowFiles && weight + added <= bytes);
  }

  /** Whether to wake a producer. Waiting for some slack saves a thread switch for each FlowFile. */
  boolean hasSlack(int count, long weight) {
    return count <= flowFiles * 3L / 4 && weight <= bytes * 3 / 4;
  }
}
