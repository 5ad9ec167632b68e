package dev.runnel.records.path;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import dev.runnel.records.value.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Records for tests. */
final class Samples {
  private Samples() {}

  /** A record of names and values in turn. */
  static Struct record(Object... namesAndValues) {
    List<Field> fields = new ArrayList<>();
    Object[] values = new Object[namesAndValues.length / 2];
    for (int i = 0; i < values.length; i++) {
      values[i] = namesAndValues[2 * i + 1];
      DataType type = values[i] == null ? DataType.Scalar.STRING : Types.of(values[i]);
      fields.add(Field.optional((String) namesAndValues[2 * i], type));
    }
    return new Struct(Schema.of(fields), values);
  }

  static Struct person() {
    Struct home = record("city", "New York", "zip", 10020);
    Struct work = record("city", "Jersey City", "zip", 7304);
    return record(
        "name",
        "John Doe",
        "age",
        42,
        "code",
        "12",
        "empty",
        "",
        "blank",
        "  ",
        "none",
        null,
        "home",
        home,
        "places",
        List.of(home, work),
        "scores",
        Arrays.asList(1, 2, null, 42),
        "tags",
        new TreeMap<>(Map.of("a", "x", "b", "John Doe")));
  }
}
