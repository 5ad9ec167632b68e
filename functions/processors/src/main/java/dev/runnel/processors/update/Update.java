package dev.runnel.processors.update;

import dev.runnel.records.schema.Schema;
import org.jspecify.annotations.Nullable;

/** One assignment, compiled for rows of one schema. */
interface Update {
  /** The schema of the rows that it gives. */
  Schema schema();

  /** Changes the row in place if it can, and gives the result. */
  @Nullable Object[] apply(@Nullable Object[] row, CurrentField current);
}
