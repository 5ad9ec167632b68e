package dev.runnel.processors.update;

import dev.runnel.records.path.RecordPath;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Schema;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a field's new value is found. */
interface Replacement {
  @Nullable Object valueFor(CurrentField field);

  /** The type of its values; empty if only the data can tell. */
  Optional<DataType> type(Schema schema, RecordPath target);

  /** The variables that it reads for each record; empty if it may read any. */
  default Optional<Set<String>> variableNames() {
    return Optional.of(Set.of());
  }

  default boolean isOrderSensitive() {
    return false;
  }
}
