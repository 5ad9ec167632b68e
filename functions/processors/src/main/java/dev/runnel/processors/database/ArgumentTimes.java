package dev.runnel.processors.database;

import dev.runnel.records.time.DatePattern;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads a date or time argument: milliseconds since 1970, SQL's form, or a given format. */
final class ArgumentTimes {
  private static final int MOST_PATTERNS = 256;
  private static final Map<PatternKey, DatePattern> PATTERNS = new ConcurrentHashMap<>();

  private record PatternKey(String format, ZoneId zone) {}

  private ArgumentTimes() {}

  static LocalDate date(String text, String format, ZoneId zone) {
    if (isMillis(text, format)) {
      return LocalDate.ofInstant(instant(text), zone);
    }
    DateTimeFormatter named = named(format.isEmpty() ? "ISO_LOCAL_DATE" : format);
    return named != null ? LocalDate.parse(text, named) : pattern(format, zone).parseDate(text);
  }

  static LocalTime time(String text, String format, ZoneId zone) {
    if (isMillis(text, format)) {
      return LocalTime.ofInstant(instant(text), zone);
    }
    DateTimeFormatter named = named(format.isEmpty() ? "ISO_LOCAL_TIME" : format);
    return named != null ? LocalTime.parse(text, named) : pattern(format, zone).parseTime(text);
  }

  /** The moment as the clocks of the zone show it. */
  static OffsetDateTime moment(String text, String format, ZoneId zone) {
    if (isMillis(text, format)) {
      return OffsetDateTime.ofInstant(instant(text), zone);
    }
    DateTimeFormatter named = named(format.isEmpty() ? "ISO_DATE_TIME" : format);
    if (named == null) {
      DatePattern pattern = pattern(format, zone);
      LocalDateTime written = pattern.parseDateTime(text);
      Instant instant = pattern.parseInstant(text);
      return written.atZone(zone).toInstant().equals(instant)
          ? unmoved(written, zone)
          : OffsetDateTime.ofInstant(instant, zone);
    }
    TemporalAccessor parsed = named.parse(format.isEmpty() ? text.replace(' ', 'T') : text);
    return parsed.isSupported(ChronoField.INSTANT_SECONDS)
        ? OffsetDateTime.ofInstant(Instant.from(parsed), zone)
        : unmoved(LocalDateTime.from(parsed), zone);
  }

  /** Keeps even a time that daylight saving skips. */
  private static OffsetDateTime unmoved(LocalDateTime written, ZoneId zone) {
    return written.atOffset(zone.getRules().getOffset(written));
  }

  private static boolean isMillis(String text, String format) {
    if (!format.isEmpty()) {
      return false;
    }
    for (int i = text.startsWith("-") ? 1 : 0; i < text.length(); i++) {
      if (!Character.isDigit(text.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  private static Instant instant(String millis) {
    return Instant.ofEpochMilli(Long.parseLong(millis));
  }

  private static DatePattern pattern(String format, ZoneId zone) {
    if (PATTERNS.size() > MOST_PATTERNS) {
      PATTERNS.clear();
    }
    return PATTERNS.computeIfAbsent(
        new PatternKey(format, zone), _ -> DatePattern.compile(format, zone));
  }

  private static @Nullable DateTimeFormatter named(String format) {
    return switch (format) {
      case "BASIC_ISO_DATE" -> DateTimeFormatter.BASIC_ISO_DATE;
      case "ISO_LOCAL_DATE" -> DateTimeFormatter.ISO_LOCAL_DATE;
      case "ISO_OFFSET_DATE" -> DateTimeFormatter.ISO_OFFSET_DATE;
      case "ISO_DATE" -> DateTimeFormatter.ISO_DATE;
      case "ISO_LOCAL_TIME" -> DateTimeFormatter.ISO_LOCAL_TIME;
      case "ISO_OFFSET_TIME" -> DateTimeFormatter.ISO_OFFSET_TIME;
      case "ISO_TIME" -> DateTimeFormatter.ISO_TIME;
      case "ISO_LOCAL_DATE_TIME" -> DateTimeFormatter.ISO_LOCAL_DATE_TIME;
      case "ISO_OFFSET_DATE_TIME" -> DateTimeFormatter.ISO_OFFSET_DATE_TIME;
      case "ISO_ZONED_DATE_TIME" -> DateTimeFormatter.ISO_ZONED_DATE_TIME;
      case "ISO_DATE_TIME" -> DateTimeFormatter.ISO_DATE_TIME;
      case "ISO_ORDINAL_DATE" -> DateTimeFormatter.ISO_ORDINAL_DATE;
      case "ISO_WEEK_DATE" -> DateTimeFormatter.ISO_WEEK_DATE;
      case "ISO_INSTANT" -> DateTimeFormatter.ISO_INSTANT;
      case "RFC_1123_DATE_TIME" -> DateTimeFormatter.RFC_1123_DATE_TIME;
      default -> null;
    };
  }
}
