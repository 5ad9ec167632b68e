package dev.runnel.app.cli;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Ends the process with a status of our own, also after SIGTERM or SIGINT. */
public final class Shutdown {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(29);
  private static final List<Thread> HOOKS = new CopyOnWriteArrayList<>();

  private Shutdown() {}

  /** On a signal, runs {@code stop} and keeps the process alive until {@link #exit}. */
  static void onSignal(Runnable stop) {
    Thread hook =
        new Thread(
            () -> {
              stop.run();
              try {
                Thread.sleep(LONGEST_WAIT);
              } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
              }
            });
    HOOKS.add(hook);
    Runtime.getRuntime().addShutdownHook(hook);
  }

  public static void exit(int status) {
    try {
      HOOKS.forEach(Runtime.getRuntime()::removeShutdownHook);
      Runtime.getRuntime().exit(status);
    } catch (IllegalStateException _) {
      // A signal has begun the shutdown, and would end it with a status of its own.
      Runtime.getRuntime().halt(status);
    }
  }
}
