package dev.runnel.engine.flow;

/** The flow, or the way that it was asked to run, is wrong. The message is the whole report. */
public final class InvalidFlowException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public InvalidFlowException(String report) {
    super(report, null, false, false);
  }
}
