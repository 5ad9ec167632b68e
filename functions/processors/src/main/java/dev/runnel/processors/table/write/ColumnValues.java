package dev.runnel.processors.table.write;

import dev.runnel.processors.table.catalog.Column;
import dev.runnel.processors.table.catalog.Dialect;
import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.value.Converter;
import dev.runnel.records.value.DateFormats;
import dev.runnel.records.value.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes values fit one column. Databases round numbers and times, and cut off trailing spaces,
 * without a word, so that is caught here.
 */
final class ColumnValues {
  private static final int NANO_DIGITS = 9;
  private static final int DATE_LENGTH = "2000-01-01".length();

  private final Column column;
  private final Dialect dialect;
  private final ValueRules rules;
  private final DateFormats dates;
  private final boolean takesText;
  private final Function<Object, @Nullable Object> fitter;
  private final int longestText;
  private final int smallestNanos;

  ColumnValues(Column column, Dialect dialect, ValueRules rules) {
    this.column = column;
    this.dialect = dialect;
    this.rules = rules;
    dates = rules.conversions().dates();
    DataType type = storedType(column, dialect);
    takesText = type == Scalar.STRING || type == Scalar.BYTES;
    boolean sized =
        (column.jdbcType() == Types.CHAR || column.jdbcType() == Types.VARCHAR)
            && column.size() > 0
            && !column.isA("enum")
            && !column.isA("set");
    longestText = sized ? column.size() : Integer.MAX_VALUE;
    smallestNanos = Math.powExact(10, NANO_DIGITS - Math.clamp(column.scale(), 0, NANO_DIGITS));
    fitter = fitter(type);
  }

  /** MySQL's FLOAT(7, 2) rounds as a decimal does. */
  private static DataType storedType(Column column, Dialect dialect) {
    DataType type = column.type(dialect);
    return dialect == Dialect.MYSQL
            && (type == Scalar.FLOAT || type == Scalar.DOUBLE)
            && column.scale() > 0
        ? new DataType.Decimal(column.size(), column.scale())
        : type;
  }

  /** Gives a value that {@link Dialect} can bind or write. Blank text is null, except as text. */
  @Nullable Object fit(Object value) {
    return !takesText && value instanceof String text && text.isBlank()
        ? null
        : fitter.apply(value);
  }

  private Function<Object, @Nullable Object> fitter(DataType type) {
    Converter plain = rules.conversions().to(type);
    boolean mySql = dialect == Dialect.MYSQL;
    return switch (type) {
      case Scalar.STRING ->
          value ->
              text(value instanceof List<?> list ? json(list) : rules.conversions().text(value));
      case Scalar.INT, Scalar.LONG ->
          value -> value instanceof Boolean truth ? (Object) (truth ? 1 : 0) : plain.convert(value);
      case Scalar.BOOLEAN -> mySql ? value -> tinyInteger(value, plain) : plain::convert;
      // MySQL compares as doubles, and the shortest digits of a float are another double.
      case Scalar.FLOAT -> mySql ? value -> (double) Numbers.toFloat(value) : plain::convert;
      case Scalar.BYTES ->
          value -> value instanceof String text ? bytes(text) : plain.convert(value);
      case Scalar.DATE -> this::date;
      case Scalar.TIME -> this::time;
      case Scalar.LOCAL_TIMESTAMP -> this::timestamp;
      case Scalar.TIMESTAMP -> this::instant;
      case DataType.Decimal limits -> value -> decimal(value, limits);
      case DataType.ArrayOf _ -> value -> value instanceof String ? value : plain.convert(value);
      default -> plain::convert;
    };
  }

  /** A map's text is JSON already, but that of a list by itself has no quotes. */
  private String json(List<?> list) {
    String wrapped = rules.conversions().text(Map.of("", list));
    return wrapped.substring(wrapped.indexOf('['), wrapped.length() - 1);
  }

  private String text(String text) {
    if (text.length() > longestText && text.codePointCount(0, text.length()) > longestText) {
      throw new BadDataException(
          "too-long",
          "%s is longer than the %s characters of the column \"%s\"; shorten it, or widen the column"
              .formatted(BadDataException.quote(text), longestText, column.name()));
    }
    if (dialect == Dialect.POSTGRESQL && text.indexOf('\0') >= 0) {
      throw new BadDataException(
          "invalid-value", "PostgreSQL cannot store the character U+0000 in text; remove it");
    }
    return text;
  }

  private BigDecimal decimal(Object value, DataType.Decimal limits) {
    BigDecimal number = Numbers.toDecimal(value);
    if (limits.precision() == 0) {
      return number;
    }
    BigDecimal rounded = number.setScale(limits.scale(), RoundingMode.HALF_UP);
    if (rounded.compareTo(number) != 0) {
      allowRounding(value);
    }
    if (rounded.precision() > limits.precision()) {
      throw new BadDataException(
          "out-of-range",
          "%s is too large for the column \"%s\"; correct it, or widen the column"
              .formatted(BadDataException.quote(value), column.name()));
    }
    return rounded;
  }

  /** MySQL's boolean is a TINYINT, which holds other numbers too. */
  private static int tinyInteger(Object value, Converter toBoolean) {
    boolean numeric =
        value instanceof Number
            || (value instanceof String text && !Character.isLetter(text.strip().charAt(0)));
    return numeric ? Numbers.toInt(value) : Objects.equals(toBoolean.convert(value), true) ? 1 : 0;
  }

  private byte[] bytes(String text) {
    try {
      return rules.textToBytes().apply(text);
    } catch (IllegalArgumentException e) {
      throw new BadDataException(
          "invalid-value",
          BadDataException.quote(text)
              + " is not in the \"Binary String Format\"; correct one or the other",
          e);
    }
  }

  private LocalDate date(Object value) {
    if (value instanceof LocalDate date) {
      return date;
    }
    LocalDateTime moment = wallClock(value);
    if (!moment.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      allowRounding(value);
    }
    return moment.toLocalDate();
  }

  private LocalTime time(Object value) {
    LocalTime time = dates.toTime(value);
    int correction = correction(time, value);
    LocalTime rounded = time.plusNanos(correction);
    boolean passesMidnight = correction > 0 && rounded.isBefore(time);
    return passesMidnight ? rounded.minusNanos(smallestNanos) : rounded;
  }

  private Object timestamp(Object value) {
    if (isInfinity(value)) {
      return value;
    }
    LocalDateTime time = wallClock(value);
    return time.plusNanos(correction(time, value));
  }

  private Object instant(Object value) {
    if (isInfinity(value)) {
      return value;
    }
    Instant time = dates.toInstant(value);
    return OffsetDateTime.ofInstant(time.plusNanos(correction(time, value)), ZoneOffset.UTC);
  }

  private boolean isInfinity(Object value) {
    return dialect == Dialect.POSTGRESQL && (value.equals("infinity") || value.equals("-infinity"));
  }

  /** Text that names its offset is a moment, which the flow's clocks may show otherwise. */
  private LocalDateTime wallClock(Object value) {
    boolean hasOffset =
        value instanceof String text
            && (text.indexOf('Z') > 0
                || text.indexOf('+') > 0
                || text.lastIndexOf('-') > DATE_LENGTH);
    return dates.toDateTime(hasOffset ? dates.toInstant(value) : value);
  }

  /** The nanoseconds to add, to round to the column's digits. */
  private int correction(TemporalAccessor time, Object value) {
    int excess = time.get(ChronoField.NANO_OF_SECOND) % smallestNanos;
    if (excess != 0) {
      allowRounding(value);
    }
    return 2 * excess < smallestNanos ? -excess : smallestNanos - excess;
  }

  private void allowRounding(Object value) {
    if (!rules.rounds()) {
      throw new BadDataException(
          "too-many-digits",
          "%s is more precise than the column \"%s\" can hold; widen the column, or set \"Excess Precision Behavior\" to Round"
              .formatted(BadDataException.quote(rules.conversions().text(value)), column.name()));
    }
  }
}
