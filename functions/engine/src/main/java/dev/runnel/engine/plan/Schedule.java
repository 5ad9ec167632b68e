package dev.runnel.engine.plan;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.runnel.api.spec.Periods;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Locale;

/** When a source fires. */
public sealed interface Schedule {
  /** When to fire first, for a flow that starts now. */
  Instant first(Instant now);

  /** When to fire again, after a firing that ends now. */
  Instant next(Instant now);

  /** Reads a period such as {@code 30 sec}, or a cron expression. */
  static Schedule parse(String text, ZoneId zone) {
    String[] fields = text.strip().split("\\s+", -1);
    if (fields.length <= 2) {
      return new Every(Periods.parse(text));
    }
    if (fields.length != 6) {
      throw new IllegalArgumentException(
          "a cron expression has six fields, not "
              + fields.length
              + "; write second, minute, hour, day, month and weekday, such as \"0 0 * * * ?\"");
    }
    return Cron.parse(fields, zone);
  }

  /** At once, and then with a pause after each firing. */
  record Every(Duration pause) implements Schedule {
    @Override
    public Instant first(Instant now) {
      return now;
    }

    @Override
    public Instant next(Instant now) {
      return now.plus(pause);
    }
  }

  /** At the times that match both patterns, which differ only in their day fields. */
  record Cron(ExecutionTime byDay, ExecutionTime byWeekday, ZoneId zone) implements Schedule {
    private static final int DAY = 3;
    private static final int WEEKDAY = 5;
    private static final int FURTHEST_YEARS = 30;

    // NiFi wants a date to match both day fields. The library takes either, so it gets one at a
    // time.
    static Cron parse(String[] fields, ZoneId zone) {
      Cron cron = new Cron(without(fields, WEEKDAY), without(fields, DAY), zone);
      if (cron.next(Instant.now()).equals(Instant.MAX)) {
        throw new IllegalArgumentException(
            "the cron expression matches no date; check its day and month");
      }
      return cron;
    }

    private static ExecutionTime without(String[] fields, int ignored) {
      String[] kept =
          Arrays.stream(fields)
              .map(field -> field.equals("?") ? "*" : field)
              .toArray(String[]::new);
      kept[ignored] = "?";
      try {
        CronParser parser =
            new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.SPRING53));
        return ExecutionTime.forCron(parser.parse(String.join(" ", kept).toUpperCase(Locale.ROOT)));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "the cron expression is wrong: "
                + String.valueOf(e.getMessage()).replace("Failed to parse cron expression. ", "")
                + "; its fields are second, minute, hour, day, month and weekday (0 or 7 is Sunday)",
            e);
      }
    }

    @Override
    public Instant first(Instant now) {
      return next(now);
    }

    @Override
    public Instant next(Instant now) {
      ZonedDateTime after = now.atZone(zone).withNano(0);
      ZonedDateTime limit = after.plusYears(FURTHEST_YEARS);
      while (after.isBefore(limit)) {
        ZonedDateTime one = byDay.nextExecution(after).orElse(limit);
        ZonedDateTime other = byWeekday.nextExecution(after).orElse(limit.plusDays(1));
        if (one.isEqual(other)) {
          return one.toInstant();
        }
        after = (one.isAfter(other) ? one : other).minusSeconds(1);
        if (!after.plusSeconds(1).isBefore(limit)) {
          break;
        }
      }
      return Instant.MAX;
    }
  }
}
