package dev.runnel.records.time;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** A date and time as some text gave them, with the zone if it named one. */
public record Reading(LocalDateTime local, @Nullable ZoneId zone) {
  public Instant toInstant(ZoneOffsets whenUnnamed) {
    return zone == null ? whenUnnamed.toInstant(local) : local.atZone(zone).toInstant();
  }
}
