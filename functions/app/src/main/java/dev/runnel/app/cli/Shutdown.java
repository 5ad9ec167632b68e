package dev.runnel.app.cli;

import java.time.Duration;

/** Ends the process with a status of our own, also after SIGTERM or SIGINT. */
public final class Shutdown {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(29);

  private Shutdown() {}

  /** On a signal, runs {@code stop} and keeps the process alive until {@link #exit}. */
  static void onSignal(Runnable stop) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  stop.run();
                  try {
                    Thread.sleep(LONGEST_WAIT);
                  } catch (InterruptedException _) {
                    Thread.currentThread().interrupt();
                  }
                }));
  }

  /**
   * Everything is flushed and closed by now, and {@code System.exit} would block after a signal.
   */
  public static void exit(int status) {
    Runtime.getRuntime().halt(status);
  }
}
