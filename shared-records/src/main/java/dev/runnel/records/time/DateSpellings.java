package dev.runnel.records.time;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates that need no pattern because they can mean only one thing: ISO 8601, its looser
 * year-first relatives ({@code 2024/1/31 9:00}), and those with the month's English name.
 */
public final class DateSpellings {
  private static final int LONGEST = 80;

  private final String text;
  private int position;
  private boolean failed;

  private DateSpellings(String text) {
    this.text = text;
  }

  /** A date, perhaps with a time and a zone; null if the text is not one, or not a real one. */
  public static @Nullable Reading dateTime(String text) {
    if (text.length() > LONGEST) {
      return null;
    }
    try {
      DateSpellings scanner = new DateSpellings(text);
      LocalDate date = scanner.date();
      return date != null ? scanner.timeAfter(date) : NamedMonths.parse(text);
    } catch (DateTimeException _) {
      return null;
    }
  }

  /** A time such as {@code 9:05} or {@code 09:05:07.25}; null if the text is not one. */
  public static @Nullable LocalTime timeOfDay(String text) {
    try {
      DateSpellings scanner = new DateSpellings(text);
      LocalTime time = scanner.time();
      return scanner.atEnd() ? time : null;
    } catch (DateTimeException _) {
      return null;
    }
  }

  private @Nullable LocalDate date() {
    int year = digits(4, 4);
    char separator = peek();
    failed |= "-/.年".indexOf(separator) < 0 || !skip(separator);
    int month = digits(1, 2);
    failed |= !skip(separator == '年' ? '月' : separator);
    int day = digits(1, 2);
    failed |= separator == '年' && !skip('日');
    return failed ? null : LocalDate.of(year, month, day);
  }

  private @Nullable Reading timeAfter(LocalDate date) {
    if (atEnd()) {
      return new Reading(date.atStartOfDay(), null);
    }
    LocalTime time = skip('T') || skip(' ') ? time() : null;
    return time == null ? null : new Reading(LocalDateTime.of(date, time), zone());
  }

  private @Nullable LocalTime time() {
    int hour = digits(1, 2);
    failed |= !skip(':');
    int minute = digits(2, 2);
    int second = 0;
    int nanos = 0;
    if (skip(':')) {
      second = digits(2, 2);
      if (skip('.') || skip(',')) {
        int start = position;
        nanos = digits(1, 9) * Math.powExact(10, 9 - (position - start));
      }
    }
    return failed ? null : LocalTime.of(hour, minute, second, nanos);
  }

  private @Nullable ZoneId zone() {
    if (atEnd()) {
      return null;
    }
    String rest = text.substring(position).strip();
    if (rest.equals("Z")) {
      return ZoneOffset.UTC;
    }
    // In "+01:00[Europe/Paris]", the offset alone fixes the instant.
    int region = rest.endsWith("]") ? rest.indexOf('[') : -1;
    String name = region > 0 ? rest.substring(0, region) : rest;
    return name.startsWith("+") || name.startsWith("-") ? ZoneOffset.of(name) : ZoneId.of(name);
  }

  private int digits(int least, int most) {
    int value = 0;
    int count = 0;
    for (; count < most && peek() >= '0' && peek() <= '9'; count++) {
      value = value * 10 + text.charAt(position++) - '0';
    }
    failed |= count < least;
    return value;
  }

  private boolean skip(char expected) {
    boolean found = peek() == expected;
    position += found ? 1 : 0;
    return found;
  }

  private char peek() {
    return atEnd() ? '\uFFFF' : text.charAt(position);
  }

  private boolean atEnd() {
    return position >= text.length();
  }

  private static final class NamedMonths {
    private static final List<GeneralParser> PARSERS =
        List.of(
            parser("[EEE, ]d MMM yyyy[ H:mm[:ss][ XX]]"),
            parser("EEE, d MMM yyyy H:mm:ss O"),
            parser("d-MMM-yyyy[ H:mm[:ss]]"),
            parser("MMM d, yyyy[ H:mm[:ss]]"));

    private static GeneralParser parser(String pattern) {
      return new GeneralParser(PatternPart.split(pattern), Locale.US);
    }

    static @Nullable Reading parse(String text) {
      for (GeneralParser parser : PARSERS) {
        Reading reading = parser.parse(text);
        if (reading != null) {
          return reading;
        }
      }
      return null;
    }
  }
}
