package dev.runnel.engine.run;

import java.time.Duration;

/**
 * Tells, from one step's passes and failures, a destination that is down from a FlowFile that is
 * bad.
 */
final class Health {
  private static final int FAILURES_TO_BLAME = 8;
  private static final int MOST_FAILURES_TO_BLAME = 24;
  private static final int NEWCOMERS_TO_PAUSE = 4;

  private volatile boolean everFailed;
  private long passes;
  private int outages;
  private int newcomersFailed;
  private int longestRecovery;
  private boolean failing;
  private long failingSince;
  private long lastFailedAt;
  private String cause = "";

  /** Notes a pass; true if that ends a time of failing. */
  boolean passed(Work work) {
    if (!everFailed) {
      return false;
    }
    synchronized (this) {
      boolean recovered = failing && (outages > 0 || work.failures > 0);
      passes++;
      outages = 0;
      newcomersFailed = 0;
      longestRecovery = Math.max(longestRecovery, work.failures);
      failing = false;
      return recovered;
    }
  }

  /** Notes that the destination is down, and returns how many times in a row it was. */
  synchronized int down(String why) {
    noteFailure(why);
    return ++outages;
  }

  /**
   * Notes that one FlowFile was turned away, and returns how far past tolerance the run of such
   * newcomers is.
   */
  synchronized int turnedAway(Work work, String why) {
    noteFailure(why);
    if (work.failures++ > 0) {
      return 0;
    }
    work.firstFailedAt = System.nanoTime();
    work.passesAtFirstFailure = passes;
    return Math.max(0, ++newcomersFailed - NEWCOMERS_TO_PAUSE);
  }

  private void noteFailure(String why) {
    everFailed = true;
    cause = why;
    lastFailedAt = System.nanoTime();
    if (!failing) {
      failing = true;
      failingSince = System.nanoTime();
    }
  }

  /**
   * Whether the FlowFile keeps failing while others pass. Where others have needed several attempts
   * too, the destination is flaky, and it takes more to convict.
   */
  synchronized boolean blames(Work work) {
    return work.failures
            >= Math.min(FAILURES_TO_BLAME + 2 * longestRecovery, MOST_FAILURES_TO_BLAME)
        && passes > work.passesAtFirstFailure
        && newcomersFailed == 0
        && outages == 0;
  }

  boolean hasEverFailed() {
    return everFailed;
  }

  synchronized boolean hasFailedFor(Duration time) {
    return failing && Waits.hasPassed(time, failingSince);
  }

  /** Like {@link #hasFailedFor}, without counting the time since the last failure. */
  synchronized boolean failuresSpan(Duration time) {
    return failing && lastFailedAt - failingSince >= time.toNanos();
  }

  /** The work that was failing is out of the way. */
  synchronized void relieved() {
    failing = outages > 0;
  }

  synchronized String cause() {
    return cause;
  }
}
