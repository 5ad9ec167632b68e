package dev.runnel.records.value;

import static dev.runnel.records.BadDataException.quote;

import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.time.DatePattern;
import dev.runnel.records.time.DateSpellings;
import dev.runnel.records.time.Reading;
import dev.runnel.records.time.ZoneOffsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A zone and the patterns, if any, by which dates, times and timestamps are read and written. */
public final class DateFormats {
  private static final long FIRST_MILLI = Instant.parse("0001-01-01T00:00:00Z").toEpochMilli();
  private static final long LAST_MILLI = Instant.parse("+10000-01-02T00:00:00Z").toEpochMilli();

  private final ZoneOffsets offsets;
  private final @Nullable DatePattern date;
  private final @Nullable DatePattern time;
  private final @Nullable DatePattern timestamp;

  public DateFormats(
      ZoneId zone,
      Optional<DatePattern> date,
      Optional<DatePattern> time,
      Optional<DatePattern> timestamp) {
    this.offsets = new ZoneOffsets(zone);
    this.date = date.orElse(null);
    this.time = time.orElse(null);
    this.timestamp = timestamp.orElse(null);
  }

  public ZoneId zone() {
    return offsets.zone();
  }

  /** The pattern for one of the four types of date and time; null if none is set. */
  public @Nullable DatePattern pattern(Scalar type) {
    return switch (type) {
      case DATE -> date;
      case TIME -> time;
      case TIMESTAMP, LOCAL_TIMESTAMP -> timestamp;
      default -> null;
    };
  }

  public Instant toInstant(Object value) {
    return switch (value) {
      case Instant instant -> instant;
      case String text when timestamp != null -> timestamp.parseInstant(text.strip());
      case String text -> spelt(text.strip(), Scalar.TIMESTAMP).toInstant(offsets);
      case Number number when !fits(timestamp, number) -> ofMillis(number, Scalar.TIMESTAMP);
      case Number number -> toInstant(number.toString());
      default -> offsets.toInstant(toLocal(value, Scalar.TIMESTAMP));
    };
  }

  public LocalDateTime toDateTime(Object value) {
    return toLocal(value, Scalar.LOCAL_TIMESTAMP);
  }

  public LocalDate toDate(Object value) {
    return value instanceof LocalDate given ? given : toLocal(value, Scalar.DATE).toLocalDate();
  }

  public LocalTime toTime(Object value) {
    if (time == null && value instanceof String text) {
      LocalTime spelt = DateSpellings.timeOfDay(text.strip());
      if (spelt != null) {
        return spelt;
      }
    }
    return value instanceof LocalTime given ? given : toLocal(value, Scalar.TIME).toLocalTime();
  }

  private LocalDateTime toLocal(Object value, Scalar target) {
    DatePattern pattern = pattern(target);
    return switch (value) {
      case String text when pattern != null -> pattern.parseDateTime(text.strip());
      case String text -> spelt(text.strip(), target).local();
      case LocalDateTime local -> local;
      case Instant instant -> offsets.toLocal(instant);
      case LocalDate day when target != Scalar.TIME -> day.atStartOfDay();
      case LocalTime clock when target != Scalar.DATE -> clock.atDate(LocalDate.EPOCH);
      case Number number when fits(pattern, number) -> toLocal(number.toString(), target);
      case Number number -> offsets.toLocal(ofMillis(number, target));
      default -> throw Mismatch.of(value, target);
    };
  }

  private static boolean fits(@Nullable DatePattern pattern, Number number) {
    return pattern != null && pattern.matches(number.toString());
  }

  private Reading spelt(String text, Scalar target) {
    if (isWholeNumber(text)) {
      if (target != Scalar.TIME && looksLikeADate(text)) {
        throw unclear(text, "could be a date or a count of milliseconds", target);
      }
      Instant instant = ofMillis(text, target);
      return new Reading(offsets.toLocal(instant), zone().getRules().getOffset(instant));
    }
    Reading reading = DateSpellings.dateTime(text);
    if (reading == null) {
      throw unclear(
          text,
          "is not a real " + Types.describe(target) + " in a form with only one meaning",
          target);
    }
    return reading;
  }

  private static boolean isWholeNumber(String text) {
    for (int i = text.startsWith("-") ? 1 : 0; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return text.length() > (text.startsWith("-") ? 1 : 0);
  }

  /** Whether digits read as yyyyMMdd or yyyyMMddHHmmss in a year that data is likely to have. */
  private static boolean looksLikeADate(String digits) {
    return (digits.length() == 8 || digits.length() == 14)
        && (digits.startsWith("19") || digits.startsWith("20"))
        && DateSpellings.dateTime(
                digits.substring(0, 4)
                    + '-'
                    + digits.substring(4, 6)
                    + '-'
                    + digits.substring(6, 8))
            != null;
  }

  private static Instant ofMillis(Object number, Scalar target) {
    long millis = Numbers.toLong(number);
    if (millis < FIRST_MILLI || millis > LAST_MILLI) {
      throw unclear(number, "is too large for milliseconds since 1970", target);
    }
    return Instant.ofEpochMilli(millis);
  }

  private static BadDataException unclear(Object value, String problem, Scalar target) {
    String advice =
        switch (target) {
          case DATE -> "\"Date Format\" to its pattern, such as dd/MM/yyyy";
          case TIME -> "\"Time Format\" to its pattern, such as h:mm a";
          default -> "\"Timestamp Format\" to its pattern, such as dd/MM/yyyy HH:mm:ss";
        };
    return new BadDataException(
        "not-a-date", quote(value) + " " + problem + "; correct it, or set " + advice);
  }

  /**
   * Milliseconds since 1970. A date counts from its start, and a time from 1970-01-01, in the zone.
   */
  public long epochMillis(Temporal value) {
    try {
      return toInstant(value).toEpochMilli();
    } catch (ArithmeticException _) {
      throw Mismatch.of(value, Scalar.LONG);
    }
  }

  /** The value by its pattern or, with none, like {@code 2024-01-31 09:00:00.25} in the zone. */
  public String format(Temporal value) {
    return switch (value) {
      case LocalDate day -> date != null ? date.format(day) : day.toString();
      case LocalTime clock ->
          time != null ? time.format(clock) : DateTimeFormatter.ISO_LOCAL_TIME.format(clock);
      case Instant instant when timestamp != null -> timestamp.format(instant);
      default -> {
        LocalDateTime local = toDateTime(value);
        yield timestamp != null
            ? timestamp.format(local)
            : local.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(local);
      }
    };
  }

  /** What a text format holds: a String by the value's pattern or, with none, a Long of millis. */
  public Object written(Temporal value) {
    DatePattern pattern =
        value instanceof LocalDate ? date : value instanceof LocalTime ? time : timestamp;
    return pattern != null ? format(value) : (Object) epochMillis(value);
  }
}
