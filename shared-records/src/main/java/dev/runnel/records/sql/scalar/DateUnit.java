package dev.runnel.records.sql.scalar;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;

/** A unit of the calendar or the clock. Weeks are ISO's, and begin on Monday. */
enum DateUnit {
  MICROSECOND(ChronoUnit.MICROS, 1),
  MILLISECOND(ChronoUnit.MILLIS, 1),
  SECOND(ChronoUnit.SECONDS, 1),
  MINUTE(ChronoUnit.MINUTES, 1),
  HOUR(ChronoUnit.HOURS, 1),
  DAY(ChronoUnit.DAYS, 1),
  WEEK(ChronoUnit.DAYS, 7),
  MONTH(ChronoUnit.MONTHS, 1),
  QUARTER(ChronoUnit.MONTHS, 3),
  YEAR(ChronoUnit.MONTHS, 12);

  private final ChronoUnit base;
  private final int multiple;

  DateUnit(ChronoUnit base, int multiple) {
    this.base = base;
    this.multiple = multiple;
  }

  static DateUnit named(String name) {
    return Stream.of(values())
        .filter(unit -> name.equals(unit.name()) || name.equals("SQL_TSI_" + unit.name()))
        .findFirst()
        .orElseThrow(() -> Faults.unsupported("the unit " + name));
  }

  /** Days and longer units move along the calendar; shorter ones are time that elapses. */
  ZonedDateTime add(ZonedDateTime start, long count) {
    return start.plus(Math.multiplyExact(count, multiple), base);
  }

  long between(ZonedDateTime start, ZonedDateTime end) {
    return base.between(start, end) / multiple;
  }

  ZonedDateTime floor(ZonedDateTime at) {
    LocalDate day = at.toLocalDate();
    return switch (this) {
      case DAY -> day.atStartOfDay(at.getZone());
      case WEEK -> day.with(DayOfWeek.MONDAY).atStartOfDay(at.getZone());
      case MONTH, QUARTER, YEAR ->
          day.withDayOfMonth(1)
              .minusMonths((day.getMonthValue() - 1) % multiple)
              .atStartOfDay(at.getZone());
      default -> at.truncatedTo(base);
    };
  }
}
