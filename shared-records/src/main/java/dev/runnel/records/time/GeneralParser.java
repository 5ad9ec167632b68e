package dev.runnel.records.time;

import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.DAY_OF_YEAR;
import static java.time.temporal.ChronoField.INSTANT_SECONDS;
import static java.time.temporal.ChronoField.MINUTE_OF_HOUR;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.time.temporal.ChronoField.SECOND_OF_MINUTE;
import static java.time.temporal.ChronoField.YEAR;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Parses by any pattern. It is easy about letter case and leading zeros, but not about values. */
final class GeneralParser {
  private final DateTimeFormatter easy;
  private final DateTimeFormatter exact;

  GeneralParser(List<PatternPart> parts, Locale locale) {
    String pattern = PatternPart.join(parts);
    easy = caseless().parseLenient().appendPattern(pattern).toFormatter(locale);
    exact = caseless().appendPattern(pattern).toFormatter(locale);
  }

  private static DateTimeFormatterBuilder caseless() {
    return new DateTimeFormatterBuilder().parseCaseInsensitive();
  }

  /** Null if the text does not fit, or names no real date. */
  @Nullable Reading parse(String text) {
    Reading reading = parse(text, exact);
    if (reading != null) {
      return reading;
    }
    reading = parse(text, easy);
    // Taken easily, "yyyy" would read 24 as the year 24.
    int year = reading == null ? 0 : reading.local().getYear();
    return year >= 1000 && year <= 9999 ? reading : null;
  }

  private static @Nullable Reading parse(String text, DateTimeFormatter formatter) {
    // As a Format, it turns text down without an exception.
    ParsePosition position = new ParsePosition(0);
    if (!(formatter.toFormat().parseObject(text, position) instanceof TemporalAccessor fields)
        || position.getIndex() < text.length()) {
      return null;
    }
    try {
      LocalDateTime local = LocalDateTime.of(date(fields), time(fields));
      return wasClamped(local.toLocalDate(), text, formatter)
          ? null
          : new Reading(local, zone(fields, local));
    } catch (DateTimeException _) {
      return null;
    }
  }

  /** Whether the formatter made 30 February the 28th. The time 24:00 may have added a day since. */
  private static boolean wasClamped(LocalDate date, String text, DateTimeFormatter formatter) {
    if (date.getDayOfMonth() != 1 && date.getDayOfMonth() != date.lengthOfMonth()) {
      return false;
    }
    TemporalAccessor written = formatter.parseUnresolved(text, new ParsePosition(0));
    int day = get(written, DAY_OF_MONTH, date.getDayOfMonth());
    return day != date.getDayOfMonth() && day != date.minusDays(1).getDayOfMonth();
  }

  private static LocalDate date(TemporalAccessor fields) {
    LocalDate whole = fields.query(TemporalQueries.localDate());
    if (whole != null) {
      return whole;
    }
    int year = get(fields, YEAR, 1970);
    return fields.isSupported(DAY_OF_YEAR)
        ? LocalDate.ofYearDay(year, fields.get(DAY_OF_YEAR))
        : LocalDate.of(year, get(fields, MONTH_OF_YEAR, 1), get(fields, DAY_OF_MONTH, 1));
  }

  private static LocalTime time(TemporalAccessor fields) {
    LocalTime whole = fields.query(TemporalQueries.localTime());
    return whole != null
        ? whole
        : LocalTime.of(
            get(fields, ChronoField.HOUR_OF_DAY, 0),
            get(fields, MINUTE_OF_HOUR, 0),
            get(fields, SECOND_OF_MINUTE, 0),
            get(fields, NANO_OF_SECOND, 0));
  }

  private static @Nullable ZoneId zone(TemporalAccessor fields, LocalDateTime local) {
    ZoneOffset offset = fields.query(TemporalQueries.offset());
    if (offset != null) {
      return offset;
    }
    ZoneId region = fields.query(TemporalQueries.zoneId());
    if (region == null || !fields.isSupported(INSTANT_SECONDS)) {
      return region;
    }
    // Where the clocks repeat an hour, a name such as EST says which of the two is meant.
    return ZoneOffset.ofTotalSeconds(
        (int) (local.toEpochSecond(ZoneOffset.UTC) - fields.getLong(INSTANT_SECONDS)));
  }

  private static int get(TemporalAccessor fields, ChronoField field, int whenAbsent) {
    return fields.isSupported(field) ? fields.get(field) : whenAbsent;
  }
}
