package dev.runnel.api.content;

import dev.runnel.api.FlowFile;

/**
 * A statement made from a template. It reads as plain text everywhere but at an SQL step, where the
 * engine swaps it for the form whose values are parameters.
 */
public interface SqlContent extends ForwardingContent {
  /** The FlowFile with a {@code ?} for each value, and the values in {@code sql.args.N.*}. */
  FlowFile bind(FlowFile flowFile);
}
