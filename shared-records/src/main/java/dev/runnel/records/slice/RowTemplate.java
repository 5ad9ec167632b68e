package dev.runnel.records.slice;

import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.value.Mismatch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes the rows that a text reader fills, and sees to the fields that its input leaves out. */
public final class RowTemplate {
  /** Stands in for text that is there, but that nobody is going to look at. */
  public static final String UNREAD = "";

  private final Schema schema;
  private final @Nullable Object[] defaults;
  private final boolean hasDefaults;
  private final int[] required;

  public RowTemplate(Schema schema) {
    this.schema = schema;
    defaults = new Object[schema.size()];
    int[] positions = new int[schema.size()];
    int count = 0;
    boolean anyDefault = false;
    for (int i = 0; i < defaults.length; i++) {
      Field field = schema.field(i);
      defaults[i] = field.defaultValue();
      anyDefault |= field.defaultValue() != null;
      if (!field.nullable()) {
        positions[count++] = i;
      }
    }
    hasDefaults = anyDefault;
    required = Arrays.copyOf(positions, count);
  }

  /** A row of the fields' defaults. */
  public @Nullable Object[] begin() {
    return hasDefaults ? defaults.clone() : new Object[defaults.length];
  }

  /** The same row, once each required field is known to have a value. */
  public @Nullable Object[] finish(@Nullable Object[] row) {
    for (int position : required) {
      if (row[position] == null) {
        if (defaults[position] == null) {
          throw Mismatch.missing().inField(schema.field(position).name());
        }
        row[position] = defaults[position];
      }
    }
    return row;
  }
}
