package dev.runnel.engine.run;

import dev.runnel.api.FlowFile;
import dev.runnel.api.Relationship;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A failure that the flow routes somewhere itself. If that leads nowhere, the FlowFile is
 * dead-lettered as it was when it failed.
 *
 * @param laps how many times in a row the FlowFile has failed at this step
 * @param since when it first did, as a {@link System#nanoTime}
 */
record Setback(
    String step,
    Relationship.Kind kind,
    FlowFile letter,
    int laps,
    long since,
    AtomicBoolean stored) {
  static Setback after(
      @Nullable Setback earlier, String step, Relationship.Kind kind, FlowFile letter) {
    return earlier != null && earlier.step.equals(step)
        ? new Setback(step, kind, letter, earlier.laps + 1, earlier.since, new AtomicBoolean())
        : new Setback(step, kind, letter, 1, System.nanoTime(), new AtomicBoolean());
  }
}
