package dev.runnel.records.value;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.ArrayOf;
import dev.runnel.records.schema.DataType.Choice;
import dev.runnel.records.schema.DataType.Decimal;
import dev.runnel.records.schema.DataType.Enumeration;
import dev.runnel.records.schema.DataType.MapOf;
import dev.runnel.records.schema.DataType.RecordOf;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How types relate to values, and to each other. */
public final class Types {
  private static final Decimal INT_DIGITS = new Decimal(10, 0);
  private static final Decimal LONG_DIGITS = new Decimal(19, 0);

  private Types() {}

  /** The narrowest type of a value. An array or map with nothing in it is taken to hold text. */
  public static DataType of(Object value) {
    return switch (value) {
      case String _ -> Scalar.STRING;
      case Integer _ -> Scalar.INT;
      case Long _ -> Scalar.LONG;
      case Double _ -> Scalar.DOUBLE;
      case Float _ -> Scalar.FLOAT;
      case Boolean _ -> Scalar.BOOLEAN;
      case Instant _ -> Scalar.TIMESTAMP;
      case LocalDate _ -> Scalar.DATE;
      case LocalTime _ -> Scalar.TIME;
      case LocalDateTime _ -> Scalar.LOCAL_TIMESTAMP;
      case UUID _ -> Scalar.UUID;
      case byte[] _ -> Scalar.BYTES;
      case BigDecimal number -> {
        int scale = Math.max(number.scale(), 0);
        yield new Decimal(Math.max(number.precision() - number.scale(), 1) + scale, scale);
      }
      case Struct record -> new RecordOf(record.schema());
      case List<?> elements -> new ArrayOf(ofAll(elements));
      case Map<?, ?> members -> new MapOf(ofAll(members.values()));
      default -> throw new IllegalArgumentException("no type has values of " + value.getClass());
    };
  }

  private static DataType ofAll(Collection<?> values) {
    DataType widest = null;
    for (Object value : values) {
      if (value != null) {
        widest = widest == null ? of(value) : wider(widest, of(value));
      }
    }
    return widest == null ? Scalar.STRING : widest;
  }

  /** Whether the value is of the type as it stands, with no conversion. */
  public static boolean holds(DataType type, Object value) {
    return switch (type) {
      case Scalar _ -> !(value instanceof List || value instanceof Map) && of(value).equals(type);
      case Decimal decimal ->
          value instanceof BigDecimal number
              && number.scale() >= 0
              && number.scale() <= decimal.scale()
              && number.precision() - number.scale() <= decimal.precision() - decimal.scale();
      case Enumeration enumeration ->
          value instanceof String symbol && enumeration.symbols().contains(symbol);
      case ArrayOf array ->
          value instanceof List<?> elements && holdsAll(array.element(), elements);
      case MapOf map ->
          value instanceof Map<?, ?> members && holdsAll(map.value(), members.values());
      case RecordOf record ->
          value instanceof Struct given && given.schema().equals(record.schema());
      case Choice choice -> alternativeFor(choice, value) >= 0;
    };
  }

  /** The position of the first alternative that {@link #holds} the value, or -1. */
  public static int alternativeFor(Choice choice, Object value) {
    for (int i = 0; i < choice.alternatives().size(); i++) {
      if (holds(choice.alternatives().get(i), value)) {
        return i;
      }
    }
    return -1;
  }

  private static boolean holdsAll(DataType type, Collection<?> values) {
    for (Object value : values) {
      if (value != null && !holds(type, value)) {
        return false;
      }
    }
    return true;
  }

  /**
   * A type for the values of both that loses nothing. Where no plain type does, as for a long and a
   * double, it is a {@link Choice}.
   */
  public static DataType wider(DataType first, DataType second) {
    if (first.equals(second)) {
      return first;
    }
    List<DataType> all = new ArrayList<>(alternatives(first));
    alternatives(second).forEach(added -> absorb(all, added));
    return all.size() == 1 ? all.getFirst() : new Choice(List.copyOf(all));
  }

  /** The fields of both, in the order first seen. Those that either lacks become nullable. */
  public static Schema wider(Schema first, Schema second) {
    List<Field> fields = new ArrayList<>();
    for (Field field : first.fields()) {
      int position = second.indexOf(field.name());
      Field other = position < 0 ? field.asNullable() : second.field(position);
      Field merged = field.withType(wider(field.type(), other.type()));
      fields.add(other.nullable() ? merged.asNullable() : merged);
    }
    for (Field field : second.fields()) {
      if (first.indexOf(field.name()) < 0) {
        fields.add(field.asNullable());
      }
    }
    return first.withFields(fields);
  }

  private static List<DataType> alternatives(DataType type) {
    return type instanceof Choice choice ? choice.alternatives() : List.of(type);
  }

  private static void absorb(List<DataType> all, DataType added) {
    if (all.contains(added)) {
      return;
    }
    for (int i = 0; i < all.size(); i++) {
      DataType merged = merge(all.get(i), added);
      if (merged != null) {
        all.set(i, merged);
        return;
      }
    }
    all.add(added);
  }

  private static @Nullable DataType merge(DataType first, DataType second) {
    return switch (first) {
      case ArrayOf(DataType one) when second instanceof ArrayOf(DataType other) ->
          new ArrayOf(wider(one, other));
      case MapOf(DataType one) when second instanceof MapOf(DataType other) ->
          new MapOf(wider(one, other));
      case RecordOf(Schema one) when second instanceof RecordOf(Schema other) ->
          new RecordOf(wider(one, other));
      default -> isText(first) && isText(second) ? Scalar.STRING : mergeNumbers(first, second);
    };
  }

  private static @Nullable DataType mergeNumbers(DataType first, DataType second) {
    if (fitsDouble(first) && fitsDouble(second)) {
      return Scalar.DOUBLE;
    }
    Decimal one = digits(first);
    Decimal other = digits(second);
    if (one == null || other == null) {
      return null;
    }
    if (first instanceof Scalar && second instanceof Scalar) {
      return Scalar.LONG;
    }
    int scale = Math.max(one.scale(), other.scale());
    int whole = Math.max(one.precision() - one.scale(), other.precision() - other.scale());
    return new Decimal(whole + scale, scale);
  }

  private static boolean isText(DataType type) {
    return type == Scalar.STRING || type instanceof Enumeration;
  }

  private static boolean fitsDouble(DataType type) {
    return type == Scalar.INT || type == Scalar.FLOAT || type == Scalar.DOUBLE;
  }

  private static @Nullable Decimal digits(DataType type) {
    return switch (type) {
      case Decimal decimal -> decimal;
      case Scalar.INT -> INT_DIGITS;
      case Scalar.LONG -> LONG_DIGITS;
      default -> null;
    };
  }

  /** The type as a message names it. */
  public static String describe(DataType type) {
    return switch (type) {
      case Scalar scalar -> scalar.name().toLowerCase(Locale.ROOT).replace('_', ' ');
      case Decimal decimal -> "decimal(" + decimal.precision() + ", " + decimal.scale() + ")";
      case Enumeration enumeration -> "enum " + enumeration.name();
      case ArrayOf array -> "array of " + describe(array.element());
      case MapOf map -> "map of " + describe(map.value());
      case RecordOf _ -> "record";
      case Choice choice ->
          choice.alternatives().stream().map(Types::describe).collect(Collectors.joining(" or "));
    };
  }
}
