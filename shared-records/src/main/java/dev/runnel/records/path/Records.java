package dev.runnel.records.path;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import dev.runnel.records.value.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes records and copies of values. */
public final class Records {
  private Records() {}

  /** A record whose fields have the types of their values. */
  public static Struct of(Map<String, @Nullable Object> members) {
    List<Field> fields = new ArrayList<>(members.size());
    members.forEach(
        (name, value) ->
            fields.add(
                Field.optional(name, value == null ? DataType.Scalar.STRING : Types.of(value))));
    return new Struct(Schema.of(fields), members.values().toArray());
  }

  /** A copy that shares no record, array or map with the value, and can be changed. */
  public static @Nullable Object copy(@Nullable Object value) {
    return switch (value) {
      case Struct record -> {
        @Nullable Object[] values = new Object[record.values().length];
        for (int i = 0; i < values.length; i++) {
          values[i] = copy(record.values()[i]);
        }
        yield new Struct(record.schema(), values);
      }
      case List<?> elements -> {
        List<@Nullable Object> copies = new ArrayList<>(elements.size());
        elements.forEach(element -> copies.add(copy(element)));
        yield copies;
      }
      case Map<?, ?> entries -> {
        Map<Object, @Nullable Object> copies = new LinkedHashMap<>();
        entries.forEach((key, member) -> copies.put(key, copy(member)));
        yield copies;
      }
      case null, default -> value;
    };
  }
}
