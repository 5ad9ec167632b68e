package dev.runnel.processors.database;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.runnel.processors.database.SqlArguments.Argument;
import dev.runnel.records.BadDataException;
import java.math.BigDecimal;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;

/** Turns an argument's text into the value that its JDBC type calls for. */
final class ArgumentBinder {
  private static final int LARGEST_SCALE = 20_000;

  private ArgumentBinder() {}

  static void bind(PreparedStatement statement, int index, Argument argument, ZoneId zone)
      throws SQLException {
    String text = argument.value();
    if (text == null) {
      statement.setNull(index, argument.type());
      return;
    }
    String format = Objects.requireNonNullElse(argument.format(), "");
    try {
      switch (argument.type()) {
        case Types.VARCHAR, Types.CHAR, Types.LONGVARCHAR, Types.CLOB, Types.NCLOB ->
            statement.setString(index, text);
        case Types.NVARCHAR, Types.NCHAR, Types.LONGNVARCHAR -> statement.setString(index, text);
        case Types.BIT, Types.BOOLEAN -> statement.setBoolean(index, truth(text));
        case Types.TINYINT, Types.SMALLINT, Types.INTEGER ->
            statement.setInt(index, Integer.parseInt(text));
        case Types.BIGINT -> statement.setLong(index, Long.parseLong(text));
        case Types.REAL -> statement.setFloat(index, Float.parseFloat(text));
        case Types.FLOAT, Types.DOUBLE -> statement.setDouble(index, Double.parseDouble(text));
        case Types.DECIMAL, Types.NUMERIC -> statement.setBigDecimal(index, decimal(text));
        case Types.DATE -> statement.setObject(index, ArgumentTimes.date(text, format, zone));
        case Types.TIME -> statement.setObject(index, ArgumentTimes.time(text, format, zone));
        case Types.TIMESTAMP ->
            statement.setObject(index, ArgumentTimes.moment(text, format, zone).toLocalDateTime());
        case Types.TIMESTAMP_WITH_TIMEZONE ->
            statement.setObject(index, ArgumentTimes.moment(text, format, zone));
        case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
            statement.setBytes(index, bytes(text, format));
        default -> statement.setObject(index, text, argument.type());
      }
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new BadDataException(
          "invalid-sql-argument",
          "%s is not a valid %s%s; correct the value, or its type or format attribute"
              .formatted(
                  BadDataException.quote(text),
                  typeName(argument.type()),
                  format.isEmpty() ? "" : " in the format " + BadDataException.quote(format)),
          e);
    }
  }

  private static String typeName(int type) {
    for (JDBCType known : JDBCType.values()) {
      if (known.getVendorTypeNumber() == type) {
        return known.getName();
      }
    }
    return "value of type " + type;
  }

  private static boolean truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "t", "1" -> true;
      case "false", "f", "0" -> false;
      default -> throw new IllegalArgumentException();
    };
  }

  private static BigDecimal decimal(String text) {
    if (text.length() > LARGEST_SCALE) {
      throw new IllegalArgumentException();
    }
    BigDecimal number = new BigDecimal(text);
    // Drivers write every digit out, which for 1e999999999 would take all the memory.
    if (Math.abs((long) number.scale()) > LARGEST_SCALE) {
      throw new IllegalArgumentException();
    }
    return number;
  }

  private static byte[] bytes(String text, String format) {
    return switch (format) {
      case "hex" -> HexFormat.of().parseHex(text);
      case "base64" -> Base64.getDecoder().decode(text);
      case "", "ascii" -> {
        if (!US_ASCII.newEncoder().canEncode(text)) {
          throw new IllegalArgumentException();
        }
        yield text.getBytes(US_ASCII);
      }
      default -> throw new IllegalArgumentException();
    };
  }
}
