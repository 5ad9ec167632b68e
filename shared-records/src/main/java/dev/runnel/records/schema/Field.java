package dev.runnel.records.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One named value in a record. The default, if any, fills the field when the input lacks it. */
public record Field(
    String name,
    DataType type,
    boolean nullable,
    @Nullable Object defaultValue,
    List<String> aliases) {
  public static Field optional(String name, DataType type) {
    return new Field(name, type, true, null, List.of());
  }

  public static Field required(String name, DataType type) {
    return new Field(name, type, false, null, List.of());
  }

  public Field asNullable() {
    return new Field(name, type, true, defaultValue, aliases);
  }

  public Field withType(DataType other) {
    return new Field(name, other, nullable, defaultValue, aliases);
  }
}
