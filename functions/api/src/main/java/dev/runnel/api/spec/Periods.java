package dev.runnel.api.spec;

import dev.runnel.records.BadDataException;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads lengths of time as NiFi spells them: {@code 30 sec}, {@code 5 mins}, {@code 1.5 hours}. */
public final class Periods {
  private static final Pattern FORM = Pattern.compile("(\\d+(?:\\.\\d+)?)\\s*([a-z]+)");

  private Periods() {}

  public static Duration parse(String text) {
    Matcher period = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
    Duration unit = period.matches() ? unit(period.group(2)) : null;
    if (unit == null) {
      throw new IllegalArgumentException(
          BadDataException.quote(text)
              + " is not a period; write a number and a unit, such as \"30 sec\" or \"5 min\"");
    }
    return Duration.ofNanos(Math.round(Double.parseDouble(period.group(1)) * unit.toNanos()));
  }

  private static @Nullable Duration unit(String name) {
    return switch (name) {
      case "ns", "nano", "nanos", "nanosecond", "nanoseconds" -> Duration.ofNanos(1);
      case "ms", "milli", "millis", "millisecond", "milliseconds" -> Duration.ofMillis(1);
      case "s", "sec", "secs", "second", "seconds" -> Duration.ofSeconds(1);
      case "m", "min", "mins", "minute", "minutes" -> Duration.ofMinutes(1);
      case "h", "hr", "hrs", "hour", "hours" -> Duration.ofHours(1);
      case "d", "day", "days" -> Duration.ofDays(1);
      case "w", "wk", "wks", "week", "weeks" -> Duration.ofDays(7);
      default -> null;
    };
  }
}
