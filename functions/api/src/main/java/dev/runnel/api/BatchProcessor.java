package dev.runnel.api;

import dev.runnel.records.BadDataException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A step that takes whatever is waiting, up to a limit. It never waits for a batch to fill. */
public non-sealed interface BatchProcessor extends Step {
  /** One FlowFile of a batch, with the output for what comes of it. */
  interface Item extends Output {
    FlowFile flowFile();

    /** Sends this FlowFile, untouched, to the step's failure relationship. */
    void fail(BadDataException fault);
  }

  /** FlowFiles that belong together. They fail together if some are missing after the time-out. */
  record Group(String id, int size, Duration timeout) {}

  int batchSize();

  /**
   * The group that the FlowFile must wait for, if any. A complete group is a batch by itself.
   *
   * @throws BadDataException to fail the FlowFile
   */
  default Optional<Group> groupOf(FlowFile flowFile) {
    return Optional.empty();
  }

  /**
   * Handles the items. An exception means what it does for {@link Processor#process}, and applies
   * to each item that has not been sent or failed yet.
   */
  void process(List<? extends Item> batch) throws IOException;
}
