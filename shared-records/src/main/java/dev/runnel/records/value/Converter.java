package dev.runnel.records.value;

import dev.runnel.records.BadDataException;
import org.jspecify.annotations.Nullable;

/** Makes a value into one of a certain type. Safe to share between threads. */
@FunctionalInterface
public interface Converter {
  /** Converts nothing. Compare with it to leave a step out. */
  Converter IDENTITY = value -> value;

  /**
   * Converts the value. Null stays null, and so becomes blank text, unless the target is text.
   *
   * @throws BadDataException if the type cannot hold the value
   */
  @Nullable Object convert(@Nullable Object value);
}
