package dev.runnel.records.time;

import dev.runnel.records.BadDataException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A date pattern in the letters of {@link DateTimeFormatter}, compiled once and safe to share.
 *
 * <p>What the text leaves out is taken from 1970-01-01 00:00 in the pattern's zone. Text that does
 * not fit, or that names no real date, is a {@link BadDataException}. Two common slips are read as
 * they are meant: {@code Y} without a week is the calendar year, and {@code h} without AM or PM
 * parses as {@code H}.
 */
public final class DatePattern {
  private final String source;
  private final ZoneOffsets offsets;
  private final DateTimeFormatter printer;
  private final GeneralParser parser;
  private final @Nullable FixedWidthPattern quickPrinter;
  private final @Nullable FixedWidthPattern quickParser;

  private DatePattern(String source, ZoneId zone, Locale locale) {
    this.source = source;
    offsets = new ZoneOffsets(zone);
    DateTimeFormatter asTyped = DateTimeFormatter.ofPattern(source, locale);
    List<PatternPart> parts = PatternPart.split(source);
    if (PatternPart.hasAny(parts, "Y") && !PatternPart.hasAny(parts, "w")) {
      parts = PatternPart.replace(parts, "Y", 'y');
      printer = DateTimeFormatter.ofPattern(PatternPart.join(parts), locale);
    } else {
      printer = asTyped;
    }
    quickPrinter = FixedWidthPattern.of(parts);
    if (!PatternPart.hasAny(parts, "aB")) {
      parts = PatternPart.replace(parts, "hK", 'H');
    }
    parser = new GeneralParser(parts, locale);
    quickParser = FixedWidthPattern.of(parts);
  }

  /** Compiles a pattern whose month and day names are English. */
  public static DatePattern compile(String pattern, ZoneId zone) {
    return compile(pattern, zone, Locale.US);
  }

  /**
   * Compiles a pattern.
   *
   * @throws IllegalArgumentException if it is not valid
   */
  public static DatePattern compile(String pattern, ZoneId zone, Locale locale) {
    try {
      return new DatePattern(pattern, zone, locale);
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new IllegalArgumentException(
          BadDataException.quote(pattern)
              + " is not a date pattern ("
              + e.getMessage()
              + "); write one such as yyyy-MM-dd HH:mm:ss.SSS, with other letters in single quotes",
          e);
    }
  }

  public ZoneId zone() {
    return offsets.zone();
  }

  /** A zone or offset in the text counts before the pattern's own. */
  public Instant parseInstant(String text) {
    LocalDateTime local = parseQuickly(text);
    return local != null ? offsets.toInstant(local) : parseInGeneral(text).toInstant(offsets);
  }

  /** The date and time as they are written, whatever zone the text names. */
  public LocalDateTime parseDateTime(String text) {
    LocalDateTime local = parseQuickly(text);
    return local != null ? local : parseInGeneral(text).local();
  }

  public LocalDate parseDate(String text) {
    return parseDateTime(text).toLocalDate();
  }

  public LocalTime parseTime(String text) {
    return parseDateTime(text).toLocalTime();
  }

  /** Whether the text can be parsed. */
  public boolean matches(String text) {
    return parseQuickly(text) != null || parser.parse(text) != null;
  }

  private @Nullable LocalDateTime parseQuickly(String text) {
    return quickParser == null ? null : quickParser.parse(text);
  }

  private Reading parseInGeneral(String text) {
    Reading reading = parser.parse(text);
    if (reading == null) {
      throw new BadDataException(
          "not-a-date",
          BadDataException.quote(text)
              + " is not a real date or time in the form "
              + source
              + "; correct the value or the pattern");
    }
    return reading;
  }

  public String format(Instant instant) {
    try {
      String text = quickPrinter == null ? null : quickPrinter.format(offsets.toLocal(instant));
      return text != null ? text : printer.format(instant.atZone(zone()));
    } catch (DateTimeException e) {
      throw unprintable(instant, e);
    }
  }

  public String format(LocalDateTime local) {
    try {
      String text = quickPrinter == null ? null : quickPrinter.format(local);
      return text != null ? text : printer.format(local.atZone(offsetAt(local)));
    } catch (DateTimeException e) {
      throw unprintable(local, e);
    }
  }

  /** The zone, or for a time that its clocks skip, an offset that leaves the time as it is. */
  private ZoneId offsetAt(LocalDateTime local) {
    ZoneRules rules = zone().getRules();
    return rules.getValidOffsets(local).isEmpty() ? rules.getOffset(local) : zone();
  }

  public String format(LocalDate date) {
    return format(date.atStartOfDay());
  }

  public String format(LocalTime time) {
    return format(time.atDate(LocalDate.EPOCH));
  }

  private BadDataException unprintable(Object value, DateTimeException cause) {
    return new BadDataException(
        "not-a-date", value + " cannot be written as " + source + "; change the pattern", cause);
  }

  @Override
  public String toString() {
    return source;
  }
}
