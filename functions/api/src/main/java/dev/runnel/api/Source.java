package dev.runnel.api;

import dev.runnel.records.BadDataException;
import java.io.IOException;
import java.io.InterruptedIOException;

/** A step that brings data into the flow. It is polled by one thread, on its schedule. */
@FunctionalInterface
public non-sealed interface Source extends Step {
  /** The way in. */
  interface Intake {
    /**
     * Brings in one unit of acknowledgement, after waiting for room in the flow. If the arrival
     * throws, what it remembered is forgotten.
     *
     * @throws InterruptedIOException if the flow is stopping; let it pass
     */
    void admit(Arrival arrival) throws IOException;
  }

  /** Sends FlowFiles, and says what to remember and do once they are safe. */
  @FunctionalInterface
  interface Arrival {
    void sendTo(Output output) throws IOException;
  }

  /**
   * Brings in what is ready now.
   *
   * @return whether more is ready, in which case it is polled again at once
   * @throws IOException to be polled again after a pause
   * @throws BadDataException if polling again cannot help; it is reported, and the run has failed
   */
  boolean poll(Intake intake) throws IOException;
}
