package dev.runnel.engine.run;

import dev.runnel.api.FlowFile;
import org.jspecify.annotations.Nullable;

/** A FlowFile on its way into a step, with the history of its attempts there. */
final class Work {
  final Ticket ticket;
  final FlowFile flowFile;

  /** The failure or retry relationship that it came by, while no step has dealt with that. */
  final @Nullable Setback setback;

  long weight;
  long dueAt;
  int failures;
  long firstFailedAt;
  long passesAtFirstFailure;

  Work(Ticket ticket, FlowFile flowFile, @Nullable Setback setback) {
    this.ticket = ticket;
    this.flowFile = flowFile;
    this.setback = setback;
  }

  Work with(FlowFile replacement) {
    return new Work(ticket, replacement, setback);
  }

  static long weigh(FlowFile flowFile) {
    return flowFile.content().weight() + flowFile.attributes().weight();
  }
}
