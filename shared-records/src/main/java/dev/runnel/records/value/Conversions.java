package dev.runnel.records.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.records.BadDataException;
import dev.runnel.records.Suggestions;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Compiles converters. They are strict: a value that its target cannot hold is bad data, and only a
 * float or a double rounds. Make one for a step or service, and compile outside the loop.
 */
public final class Conversions {
  private static final int UUID_BYTES = 16;
  private static final int UUID_CHARACTERS = 36;

  private final DateFormats dates;
  private final ValueText text;

  public Conversions(DateFormats dates) {
    this.dates = dates;
    this.text = new ValueText(dates);
  }

  /** Conversions without date patterns. */
  public static Conversions in(ZoneId zone) {
    return new Conversions(
        new DateFormats(zone, Optional.empty(), Optional.empty(), Optional.empty()));
  }

  public DateFormats dates() {
    return dates;
  }

  /** The value as text, with every digit. */
  public String text(Object value) {
    return value instanceof String given ? given : text.of(value);
  }

  /** Converts a value of any type. One that has the target's type already comes back as it is. */
  public Converter to(DataType target) {
    return switch (target) {
      case Scalar scalar -> scalar(scalar);
      case DataType.Decimal decimal ->
          value -> value == null || isBlank(value) ? null : toDecimal(value, decimal);
      case DataType.Enumeration enumeration -> symbol(enumeration);
      case DataType.ArrayOf array -> Containers.array(array, to(array.element()));
      case DataType.MapOf map -> Containers.map(map, to(map.value()));
      case DataType.RecordOf record -> new Containers.ToRecord(record, this);
      case DataType.Choice choice -> new Choices(choice, this, false);
    };
  }

  /**
   * Like {@link #to}, for formats in which everything is text: a choice takes {@code 7} as a number
   * if it may, while {@code 007} stays text.
   */
  public Converter fromText(DataType target) {
    return target instanceof DataType.Choice choice ? new Choices(choice, this, true) : to(target);
  }

  /** Like {@link #to}, but {@link Converter#IDENTITY} if the types are the same. */
  public Converter between(DataType source, DataType target) {
    return source.equals(target) ? Converter.IDENTITY : to(target);
  }

  /**
   * Converts a field's value, and names the field in faults. Where null is not allowed, the default
   * takes its place, and without one it is a fault.
   */
  public Converter to(Field field) {
    return inField(field, to(field.type()));
  }

  /** Adds to a converter what {@link #to(Field)} adds. */
  public static Converter inField(Field field, Converter converter) {
    return value -> {
      try {
        Object converted = converter.convert(value);
        if (converted != null || field.nullable()) {
          return converted;
        }
        if (field.defaultValue() == null) {
          throw Mismatch.missing();
        }
        return field.defaultValue();
      } catch (BadDataException fault) {
        throw fault.inField(field.name());
      }
    };
  }

  /** Conforms rows of one schema to another, matching fields by name. */
  public RowConverter rows(Schema source, Schema target) {
    return new RowConverter(source, target, this);
  }

  private Converter scalar(Scalar target) {
    return switch (target) {
      case STRING -> value -> value == null ? null : text(value);
      case BYTES -> value -> value == null ? null : toBytes(value);
      case BOOLEAN -> value -> (value == null || isBlank(value)) ? null : toBoolean(value);
      case INT ->
          value ->
              value == null || value instanceof Integer
                  ? value
                  : isBlank(value) ? null : (Object) Numbers.toInt(value);
      case LONG ->
          value ->
              value == null || value instanceof Long
                  ? value
                  : isBlank(value) ? null : (Object) toLong(value);
      case FLOAT ->
          value ->
              value == null || value instanceof Float
                  ? value
                  : isBlank(value) ? null : (Object) Numbers.toFloat(value);
      case DOUBLE ->
          value ->
              value == null || value instanceof Double
                  ? value
                  : isBlank(value) ? null : (Object) Numbers.toDouble(value);
      case DATE -> value -> value == null || isBlank(value) ? null : dates.toDate(value);
      case TIME -> value -> value == null || isBlank(value) ? null : dates.toTime(value);
      case TIMESTAMP -> value -> value == null || isBlank(value) ? null : dates.toInstant(value);
      case LOCAL_TIMESTAMP ->
          value -> value == null || isBlank(value) ? null : dates.toDateTime(value);
      case UUID -> value -> value == null || isBlank(value) ? null : toUuid(value);
    };
  }

  static boolean isBlank(Object value) {
    return value instanceof String given && given.isBlank();
  }

  private long toLong(Object value) {
    return !(value instanceof String) && value instanceof Temporal temporal
        ? dates.epochMillis(temporal)
        : Numbers.toLong(value);
  }

  /** A number that fits is not padded, so that 1.5 is written as 1.5 again. */
  private static BigDecimal toDecimal(Object value, DataType.Decimal target) {
    BigDecimal number = Numbers.toDecimal(value);
    return Types.holds(target, number) ? number : Numbers.toDecimal(number, target);
  }

  private static Boolean toBoolean(Object value) {
    if (value instanceof Boolean given) {
      return given;
    }
    String word =
        value instanceof String || value instanceof Number ? value.toString().strip() : "";
    if (word.equalsIgnoreCase("true") || word.equals("1")) {
      return true;
    }
    if (word.equalsIgnoreCase("false") || word.equals("0")) {
      return false;
    }
    throw Mismatch.of(value, Scalar.BOOLEAN);
  }

  private static byte[] toBytes(Object value) {
    return switch (value) {
      case byte[] bytes -> bytes;
      case String given -> given.getBytes(UTF_8);
      case List<?> elements -> {
        byte[] bytes = new byte[elements.size()];
        for (int i = 0; i < bytes.length; i++) {
          long number = elements.get(i) instanceof Number n ? Numbers.toLong(n) : Long.MAX_VALUE;
          if (number < Byte.MIN_VALUE || number > 0xFF) {
            throw Mismatch.of(value, Scalar.BYTES);
          }
          bytes[i] = (byte) number;
        }
        yield bytes;
      }
      default -> throw Mismatch.of(value, Scalar.BYTES);
    };
  }

  private static UUID toUuid(Object value) {
    try {
      return switch (value) {
        case UUID id -> id;
        case String given when given.strip().length() == UUID_CHARACTERS ->
            UUID.fromString(given.strip());
        case byte[] bytes when bytes.length == UUID_BYTES -> {
          ByteBuffer halves = ByteBuffer.wrap(bytes);
          yield new UUID(halves.getLong(), halves.getLong());
        }
        default -> throw Mismatch.of(value, Scalar.UUID);
      };
    } catch (IllegalArgumentException _) {
      throw Mismatch.of(value, Scalar.UUID);
    }
  }

  private Converter symbol(DataType.Enumeration target) {
    Set<String> symbols = Set.copyOf(target.symbols());
    return value -> {
      if (value == null || isBlank(value)) {
        return null;
      }
      String symbol = text(value);
      if (!symbols.contains(symbol)) {
        throw new BadDataException(
            "wrong-type",
            BadDataException.quote(symbol)
                + " is not a symbol of "
                + target.name()
                + "; "
                + Suggestions.advice(symbol, target.symbols()));
      }
      return symbol;
    };
  }
}
