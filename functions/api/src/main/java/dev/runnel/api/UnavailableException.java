package dev.runnel.api;

import org.jspecify.annotations.Nullable;

/**
 * The destination is down or overloaded. The whole step pauses, keeps its order, and blames no
 * data.
 */
public final class UnavailableException extends RetryException {
  private static final long serialVersionUID = 1;

  public UnavailableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
