package dev.runnel.records.path;

import dev.runnel.records.schema.DataType;
import org.jspecify.annotations.Nullable;

/** Gives a field its new type. */
@FunctionalInterface
public interface Retyping {
  /** The old type is null for a new field. */
  DataType apply(@Nullable DataType old);
}
