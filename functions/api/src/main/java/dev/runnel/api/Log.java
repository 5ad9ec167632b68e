package dev.runnel.api;

/** Messages for the person running the flow. Secrets are taken out on the way. */
@FunctionalInterface
public interface Log {
  /** From least to most severe. */
  enum Level {
    TRACE,
    DEBUG,
    INFO,
    WARN,
    ERROR
  }

  void log(Level level, String message);

  default void info(String message) {
    log(Level.INFO, message);
  }

  default void warn(String message) {
    log(Level.WARN, message);
  }

  default void error(String message) {
    log(Level.ERROR, message);
  }
}
