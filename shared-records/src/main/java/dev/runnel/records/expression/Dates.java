package dev.runnel.records.expression;

import dev.runnel.records.BadDataException;
import dev.runnel.records.time.DatePattern;
import java.time.DateTimeException;
import java.time.ZoneId;

/** The date arguments that Expression Language and RecordPath have in common. */
public final class Dates {
  private Dates() {}

  /**
   * Compiles a pattern in the named zone or, if the name is empty, in the flow's.
   *
   * @throws IllegalArgumentException if either is not valid
   */
  public static DatePattern pattern(String pattern, String zone, ZoneId flowZone) {
    return DatePattern.compile(pattern, zone.isEmpty() ? flowZone : zone(zone));
  }

  private static ZoneId zone(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          BadDataException.quote(name)
              + " is not a time zone; use one such as UTC, Asia/Shanghai or +08:00",
          e);
    }
  }
}
