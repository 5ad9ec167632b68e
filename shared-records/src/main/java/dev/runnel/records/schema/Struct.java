package dev.runnel.records.schema;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A record inside another: its values, in the order of its schema's fields. */
public final class Struct {
  private final Schema schema;
  private final @Nullable Object[] values;

  public Struct(Schema schema, @Nullable Object[] values) {
    this.schema = schema;
    this.values = values;
  }

  public Schema schema() {
    return schema;
  }

  /** The array itself, not a copy. */
  public @Nullable Object[] values() {
    return values;
  }

  public @Nullable Object get(String field) {
    int position = schema.indexOf(field);
    return position < 0 ? null : values[position];
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Struct that
        && schema.equals(that.schema)
        && Arrays.deepEquals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(values);
  }

  @Override
  public String toString() {
    return Arrays.deepToString(values);
  }
}
