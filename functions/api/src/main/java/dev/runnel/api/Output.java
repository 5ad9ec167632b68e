package dev.runnel.api;

import dev.runnel.records.BadDataException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Where a step puts its results. Use it only during the call that it was passed to. */
public interface Output {
  /** Work to do once the data is safe. */
  @FunctionalInterface
  interface Action {
    void run() throws IOException;
  }

  /**
   * Passes a FlowFile on at once, and may block under back pressure. It cannot be taken back, so
   * find faults in the input first. To retry, throw instead of sending to a retry relationship.
   *
   * @throws BadDataException if the content is records that turn out not to be readable or writable
   */
  void send(Relationship relationship, FlowFile flowFile) throws IOException;

  /** Sends a FlowFile to a failure relationship, with the attributes that name the cause. */
  void reject(Relationship relationship, FlowFile flowFile, BadDataException fault)
      throws IOException;

  /**
   * Changes the step's {@link State}; null removes the key. The step sees the change at once, and
   * it is saved once this data, and all data before it, is safe.
   */
  void remember(String key, @Nullable String value);

  /** Runs the action once everything derived from this data is safe, such as to delete its file. */
  void whenAcknowledged(Action action);
}
