package dev.runnel.records.value;

import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Struct;
import java.util.List;
import java.util.Map;

/** Says that a value and a type do not go together. */
public final class Mismatch {
  private Mismatch() {}

  public static BadDataException of(Object value, DataType type) {
    return new BadDataException(
        "wrong-type",
        show(value)
            + " does not fit the type "
            + Types.describe(type)
            + "; correct the value, or change the field's type");
  }

  /** For a null where the schema allows none. */
  public static BadDataException missing() {
    return new BadDataException(
        "missing-value",
        "a value is required; supply one, or let the schema allow null or give a default");
  }

  static String show(Object value) {
    return switch (value) {
      case List<?> _ -> "an array";
      case Map<?, ?> _ -> "a map";
      case Struct _ -> "a record";
      case byte[] _ -> "a binary value";
      default -> BadDataException.quote(value);
    };
  }
}
