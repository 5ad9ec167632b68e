package dev.runnel.engine;

import dev.runnel.api.Log;
import dev.runnel.api.Secrets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;

/** The one way that a flow writes messages, and so the one place where secrets are masked. */
public final class Logs {
  private final Consumer<String> lines;
  private final Log.Level threshold;
  private final Secrets secrets = new Secrets();

  public Logs(Consumer<String> lines, Log.Level threshold) {
    this.lines = lines;
    this.threshold = threshold;
  }

  public Secrets secrets() {
    return secrets;
  }

  /**
   * The log of one step or service. Later lines of a message are indented, so none can pass for a
   * message.
   */
  public Log of(String name) {
    return (level, message) -> {
      if (level.compareTo(threshold) >= 0) {
        String text = String.join("\n  ", secrets.redact(message).lines().toList());
        lines.accept(
            Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + level + " " + name + ": " + text);
      }
    };
  }
}
