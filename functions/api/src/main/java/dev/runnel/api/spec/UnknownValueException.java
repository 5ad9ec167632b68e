package dev.runnel.api.spec;

/**
 * A value is not to be had: it has a mistake that is reported already, or {@code validate} lacks a
 * parameter.
 */
public final class UnknownValueException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UnknownValueException() {
    super(null, null, false, false);
  }
}
