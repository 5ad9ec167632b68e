package dev.runnel.records.expression;

import java.time.Clock;
import java.time.ZoneId;
import java.util.Map;

/**
 * What an expression knows of its flow when it is compiled.
 *
 * @param clock the time, in the flow's zone
 * @param parameters the values for a parameter reference inside an expression
 */
public record Surroundings(Clock clock, Map<String, String> parameters) {
  public static Surroundings utc() {
    return new Surroundings(Clock.systemUTC(), Map.of());
  }

  public ZoneId zone() {
    return clock.getZone();
  }
}
