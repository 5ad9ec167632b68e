package dev.runnel.records.expression;

import dev.runnel.records.BadDataException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Expression Language's Date: milliseconds since 1970, shown in the flow's zone. */
record DateValue(long millis, ZoneId zone) {
  static final String PATTERN = "EEE MMM dd HH:mm:ss zzz yyyy";
  private static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern(PATTERN, Locale.US);

  static DateValue of(Instant instant, ZoneId zone) {
    return new DateValue(millisOf(instant), zone);
  }

  static long millisOf(Instant instant) {
    try {
      return instant.toEpochMilli();
    } catch (ArithmeticException e) {
      throw new BadDataException("not-a-date", instant + " is too far from 1970; correct it", e);
    }
  }

  Instant instant() {
    return Instant.ofEpochMilli(millis);
  }

  @Override
  public String toString() {
    return FORMAT.format(instant().atZone(zone));
  }
}
