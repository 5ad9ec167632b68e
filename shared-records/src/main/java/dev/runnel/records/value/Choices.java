package dev.runnel.records.value;

import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts to one of several types: the value's own if that is among them, else the first that
 * loses nothing, else text, else the first that takes it.
 */
final class Choices implements Converter {
  private final DataType.Choice choice;
  private final List<DataType> types;
  private final List<Converter> converters;
  private final Conversions conversions;
  private final boolean textIsUntyped;

  Choices(DataType.Choice choice, Conversions conversions, boolean textIsUntyped) {
    this.choice = choice;
    this.types = choice.alternatives();
    this.converters = types.stream().map(conversions::to).toList();
    this.conversions = conversions;
    this.textIsUntyped = textIsUntyped;
  }

  @Override
  public @Nullable Object convert(@Nullable Object value) {
    if (value == null
        || (!(textIsUntyped && value instanceof String) && Types.holds(choice, value))) {
      return value;
    }
    Object lossy = null;
    for (int i = 0; i < types.size(); i++) {
      Object converted = types.get(i) == Scalar.STRING ? null : attempt(i, value);
      if (converted != null && keeps(value, converted)) {
        return converted;
      }
      lossy = lossy == null ? converted : lossy;
    }
    boolean isContainer = value instanceof List || value instanceof Map || value instanceof Struct;
    if (types.contains(Scalar.STRING) && (lossy == null || !isContainer)) {
      return conversions.text(value);
    }
    if (lossy == null && !Conversions.isBlank(value)) {
      throw Mismatch.of(value, choice);
    }
    return lossy;
  }

  private @Nullable Object attempt(int alternative, Object value) {
    try {
      return converters.get(alternative).convert(value);
    } catch (BadDataException _) {
      return null;
    }
  }

  private boolean keeps(Object value, Object converted) {
    if (converted instanceof Struct record) {
      return hasRoomFor(record.schema(), value);
    }
    if (value instanceof Number && converted instanceof Number number) {
      return !Double.isFinite(number.doubleValue())
          || Numbers.toDecimal(value).compareTo(Numbers.toDecimal(converted)) == 0;
    }
    return converted instanceof List
        || converted instanceof Map
        || (!(converted instanceof byte[])
            && !(value instanceof byte[])
            && conversions.text(converted).equals(conversions.text(value)));
  }

  private static boolean hasRoomFor(Schema schema, Object value) {
    if (value instanceof Struct record) {
      for (int i = 0; i < record.values().length; i++) {
        if (record.values()[i] != null && schema.indexOf(record.schema().field(i).name()) < 0) {
          return false;
        }
      }
      return true;
    }
    return value instanceof Map<?, ?> map
        && map.keySet().stream().allMatch(key -> schema.indexOf(String.valueOf(key)) >= 0);
  }
}
