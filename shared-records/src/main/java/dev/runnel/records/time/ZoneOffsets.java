package dev.runnel.records.time;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import org.jspecify.annotations.Nullable;

/**
 * Converts between instants and a zone's wall clock exactly as {@code java.time} does, but
 * remembers the offsets that it has looked up. Safe to share between threads.
 */
public final class ZoneOffsets {
  private static final int SLOTS = 256;
  private static final int SLOT_SECONDS_BITS = 22;
  private static final long WIDEST_SHIFT = 2 * 24 * 3600;
  private static final long FAR_OFF = 1L << 40;

  /** The epoch seconds between two changes of the clocks. */
  private record Span(long from, long until, ZoneOffset offset) {}

  private final ZoneId zone;
  // Threads may race to fill a slot: spans are immutable, and each is checked before use.
  private final @Nullable Span[] spans = new Span[SLOTS];

  public ZoneOffsets(ZoneId zone) {
    this.zone = zone;
  }

  public ZoneId zone() {
    return zone;
  }

  /** A time that the clocks skip moves forward; one that they repeat is the earlier. */
  public Instant toInstant(LocalDateTime local) {
    long seconds = local.toEpochSecond(ZoneOffset.UTC);
    if (Math.abs(seconds) < FAR_OFF) {
      Span span = spanAround(seconds);
      if (seconds - WIDEST_SHIFT > span.from && seconds + WIDEST_SHIFT < span.until) {
        return local.toInstant(span.offset);
      }
    }
    return local.atZone(zone).toInstant();
  }

  public LocalDateTime toLocal(Instant instant) {
    long seconds = instant.getEpochSecond();
    return Math.abs(seconds) < FAR_OFF
        ? LocalDateTime.ofEpochSecond(seconds, instant.getNano(), spanAround(seconds).offset)
        : LocalDateTime.ofInstant(instant, zone);
  }

  private Span spanAround(long seconds) {
    int slot = (int) (seconds >> SLOT_SECONDS_BITS) & (SLOTS - 1);
    Span span = spans[slot];
    if (span == null || seconds < span.from || seconds >= span.until) {
      span = lookUp(Instant.ofEpochSecond(seconds));
      spans[slot] = span;
    }
    return span;
  }

  private Span lookUp(Instant instant) {
    ZoneOffsetTransition previous = zone.getRules().previousTransition(instant.plusSeconds(1));
    ZoneOffsetTransition next = zone.getRules().nextTransition(instant);
    return new Span(
        previous == null ? Long.MIN_VALUE : previous.toEpochSecond(),
        next == null ? Long.MAX_VALUE : next.toEpochSecond(),
        zone.getRules().getOffset(instant));
  }
}
