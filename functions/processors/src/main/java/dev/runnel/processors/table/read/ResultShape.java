package dev.runnel.processors.table.read;

import dev.runnel.processors.table.catalog.Column;
import dev.runnel.processors.table.catalog.Dialect;
import dev.runnel.processors.table.catalog.SqlText;
import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Field;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.regex.Pattern;

/**
 * How a result's columns appear as fields.
 *
 * @param logicalTypes whether decimals, dates and times keep their types, or become text
 * @param unsizedDecimal the type for a number whose column has no precision
 * @param avroNames whether names are changed into ones that Avro allows
 */
public record ResultShape(
    boolean logicalTypes, DataType.Decimal unsizedDecimal, boolean avroNames, ZoneId zone) {
  private static final Pattern NOT_IN_AVRO_NAMES = Pattern.compile("[^\\p{L}\\p{Nd}_]");

  /** PostgreSQL's driver gives infinity as the last date that Java has. */
  private static final int LATEST_YEAR = 300_000;

  Field field(Column column, Dialect dialect) {
    DataType type = column.type(dialect);
    if (isLogical(type) && !logicalTypes) {
      type = Scalar.STRING;
    } else if (type instanceof DataType.Decimal(int precision, int scale)
        && (precision <= 0 || scale < 0 || scale > precision)) {
      type = unsizedDecimal;
    }
    // An outer join gives nulls in a column that its driver calls required.
    return Field.optional(avroNames ? avroName(column.name()) : column.name(), type);
  }

  static boolean isLogical(DataType type) {
    return switch (type) {
      case DataType.Decimal _ -> true;
      case Scalar.DATE, Scalar.TIME, Scalar.TIMESTAMP, Scalar.LOCAL_TIMESTAMP -> true;
      default -> false;
    };
  }

  static String avroName(String name) {
    String allowed = NOT_IN_AVRO_NAMES.matcher(name).replaceAll("_");
    return allowed.isEmpty() || Character.isDigit(allowed.charAt(0)) ? "_" + allowed : allowed;
  }

  /** A decimal, date or time as its field holds it. */
  Object present(Object value) {
    int year =
        switch (value) {
          case LocalDate date -> date.getYear();
          case LocalDateTime time -> time.getYear();
          case Instant time -> (int) (time.getEpochSecond() / (366L * 24 * 60 * 60));
          default -> 0;
        };
    if (Math.abs(year) > LATEST_YEAR) {
      if (logicalTypes) {
        throw new BadDataException(
            "infinite-date",
            "infinity is not a date; replace it in the query, with NULLIF for example");
      }
      return year > 0 ? "infinity" : "-infinity";
    }
    if (logicalTypes) {
      return value;
    }
    return switch (value) {
      case Instant time -> text(time.atZone(zone).toOffsetDateTime());
      case LocalDateTime time -> text(time);
      default -> SqlText.of(value);
    };
  }

  /** The offset is written only in the hour that comes twice when the clocks go back. */
  private String text(OffsetDateTime time) {
    boolean ambiguous = zone.getRules().getValidOffsets(time.toLocalDateTime()).size() > 1;
    return ambiguous ? SqlText.of(time) : text(time.toLocalDateTime());
  }

  /** As JDBC writes a timestamp: with at least one digit of a fraction, and no needless zeros. */
  private static String text(LocalDateTime time) {
    String text = SqlText.of(time);
    if (text.indexOf('.') < 0) {
      return text + ".0";
    }
    int end = text.length();
    while (text.charAt(end - 1) == '0') {
      end--;
    }
    return text.substring(0, end);
  }
}
