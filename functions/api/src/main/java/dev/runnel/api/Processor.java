package dev.runnel.api;

import dev.runnel.records.BadDataException;
import java.io.IOException;

/** A step that handles one FlowFile at a time, on any number of threads at once. */
@FunctionalInterface
public non-sealed interface Processor extends Step {
  /**
   * Handles the FlowFile. It is finished with on return, whether or not anything was sent.
   *
   * @throws BadDataException to send the untouched input to the step's failure relationship
   * @throws IOException to have it tried again; see {@link UnavailableException}
   */
  void process(FlowFile input, Output output) throws IOException;
}
