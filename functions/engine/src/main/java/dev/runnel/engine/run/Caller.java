package dev.runnel.engine.run;

import dev.runnel.api.FlowFile;
import dev.runnel.api.content.Content;
import java.io.IOException;
import java.util.Optional;

/** Whoever handed data to the flow, and gets its output. Calls may come from any thread. */
public interface Caller {
  /** How the handling of one arrival ended. */
  sealed interface Result {}

  /** Everything derived from it is stored, handed back or dropped on purpose. */
  record Done() implements Result {}

  /**
   * It is finished with, and some of it is in the dead letters: this first, with its {@code
   * error.*} attributes.
   */
  record Failed(FlowFile letter, int count) implements Result {}

  /** It was given up, and the caller still holds the data. */
  record Abandoned(String reason) implements Result {}

  /** Takes a FlowFile that reached {@code output}. Its content is readable only during the call. */
  void output(FlowFile flowFile) throws IOException;

  /**
   * Takes output as it is produced, if it can take all of it back when the producer throws.
   *
   * @return false to get the FlowFile through {@link #output} instead
   */
  default boolean tryOutput(Content.Producer producer) {
    return false;
  }

  /** Called once, last. */
  void finished(Result result);

  /** Where the data came from, such as a file and line, for error reports. */
  default Optional<String> origin() {
    return Optional.empty();
  }

  /**
   * Whether the data is one line of a file, which is passed over if it is empty and the flow
   * refuses it.
   */
  default boolean isLine() {
    return false;
  }

  /** Whether the caller needs an answer soon, and would rather try again than sit out an outage. */
  default boolean isWaiting() {
    return false;
  }
}
