package dev.runnel.processors.table.catalog;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/** Values as the text that databases read, with every digit kept. */
public final class SqlText {
  private SqlText() {}

  /** Bytes and lists are in PostgreSQL's notation. */
  public static String of(Object value) {
    return switch (value) {
      case String text -> text;
      case BigDecimal number -> number.toPlainString();
      case LocalTime time ->
          time.getSecond() == 0 && time.getNano() == 0 ? time + ":00" : time.toString();
      case LocalDateTime time -> time.toLocalDate() + " " + of(time.toLocalTime());
      case OffsetDateTime time -> of(time.toLocalDateTime()) + offset(time.getOffset());
      case Instant time -> of(time.atOffset(ZoneOffset.UTC));
      case byte[] bytes -> "\\x" + HexFormat.of().formatHex(bytes);
      case List<?> elements -> array(elements);
      default -> value.toString();
    };
  }

  private static String offset(ZoneOffset offset) {
    return offset.getTotalSeconds() == 0 ? "+00:00" : offset.getId();
  }

  private static String array(List<?> elements) {
    StringJoiner text = new StringJoiner(",", "{", "}");
    for (Object element : elements) {
      text.add(
          switch (element) {
            case null -> "NULL";
            case List<?> inner -> array(inner);
            default -> '"' + of(element).replace("\\", "\\\\").replace("\"", "\\\"") + '"';
          });
    }
    return text.toString();
  }
}
