package dev.runnel.records.value;

import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converters for values that hold others. */
final class Containers {
  private Containers() {}

  static Converter array(DataType.ArrayOf target, Converter element) {
    return value -> {
      if (value == null || Conversions.isBlank(value)) {
        return null;
      }
      if (!(value instanceof List<?> given)) {
        throw Mismatch.of(value, target);
      }
      List<@Nullable Object> converted = new ArrayList<>(given.size());
      for (Object each : given) {
        converted.add(element.convert(each));
      }
      return converted;
    };
  }

  static Converter map(DataType.MapOf target, Converter member) {
    return value -> {
      if (value == null || Conversions.isBlank(value)) {
        return null;
      }
      Map<String, @Nullable Object> converted = new LinkedHashMap<>();
      switch (value) {
        case Map<?, ?> given ->
            given.forEach((key, each) -> put(converted, String.valueOf(key), member, each));
        case Struct given -> {
          for (int i = 0; i < given.values().length; i++) {
            put(converted, given.schema().field(i).name(), member, given.values()[i]);
          }
        }
        default -> throw Mismatch.of(value, target);
      }
      return converted;
    };
  }

  private static void put(
      Map<String, @Nullable Object> map, String key, Converter member, @Nullable Object value) {
    try {
      map.put(key, member.convert(value));
    } catch (BadDataException fault) {
      throw fault.inField(key);
    }
  }

  /** Makes a record of a map, or of a record with any schema. */
  static final class ToRecord implements Converter {
    private final DataType.RecordOf target;
    private final Conversions conversions;
    private final List<Converter> fields;
    // The values of one field nearly always share a schema, so the last plan is the one to keep.
    private volatile @Nullable RowConverter last;

    ToRecord(DataType.RecordOf target, Conversions conversions) {
      this.target = target;
      this.conversions = conversions;
      this.fields = target.schema().fields().stream().map(conversions::to).toList();
    }

    @Override
    public @Nullable Object convert(@Nullable Object value) {
      return switch (value) {
        case null -> null;
        case Struct given ->
            new Struct(target.schema(), plan(given.schema()).convert(given.values()));
        case Map<?, ?> given -> fromMap(given);
        case String given when given.isBlank() -> null;
        default -> throw Mismatch.of(value, target);
      };
    }

    private RowConverter plan(Schema source) {
      RowConverter plan = last;
      if (plan == null || !plan.source().equals(source)) {
        plan = conversions.rows(source, target.schema());
        last = plan;
      }
      return plan;
    }

    private Struct fromMap(Map<?, ?> given) {
      @Nullable Object[] values = new Object[fields.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = fields.get(i).convert(member(given, target.schema().field(i)));
      }
      return new Struct(target.schema(), values);
    }

    private static @Nullable Object member(Map<?, ?> given, Field field) {
      if (given.containsKey(field.name())) {
        return given.get(field.name());
      }
      for (String alias : field.aliases()) {
        if (given.containsKey(alias)) {
          return given.get(alias);
        }
      }
      return field.defaultValue();
    }
  }
}
