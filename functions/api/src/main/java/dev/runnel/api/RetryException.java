package dev.runnel.api;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * This FlowFile was turned away for now. It is tried again while others go ahead, and counts as bad
 * data if it keeps failing while they pass. Any other {@link IOException} is treated the same way.
 */
public sealed class RetryException extends IOException permits UnavailableException {
  private static final long serialVersionUID = 1;

  private Duration delay = Duration.ZERO;
  private Map<String, String> attributes = Map.of();

  public RetryException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** Sets the least time to wait, as the destination asked. */
  public RetryException notBefore(Duration wait) {
    delay = wait;
    return this;
  }

  /** Sets attributes that the FlowFile gains if it leaves by the retry or failure relationship. */
  public RetryException describedBy(Map<String, String> details) {
    attributes = details;
    return this;
  }

  public Duration delay() {
    return delay;
  }

  public Map<String, String> attributes() {
    return attributes;
  }
}
