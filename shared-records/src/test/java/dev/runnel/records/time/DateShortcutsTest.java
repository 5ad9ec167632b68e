package dev.runnel.records.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Holds the shortcuts equal to {@code java.time}. */
class DateShortcutsTest {
  @Provide
  Arbitrary<String> patterns() {
    return Combinators.combine(
            Arbitraries.shuffle("yyyy", "MM", "dd", "HH", "mm", "ss", "SSSS"),
            Arbitraries.integers().between(1, 7),
            Arbitraries.of("", "-", " ", "'T'", "年", "''", "."))
        .as((fields, count, separator) -> String.join(separator, fields.subList(0, count)));
  }

  @Provide
  Arbitrary<Instant> instants() {
    return Combinators.combine(
            Arbitraries.oneOf(
                Arbitraries.longs().between(-70_000_000_000L, 260_000_000_000L),
                Arbitraries.longs().between(0, 2_000_000_000L)),
            Arbitraries.integers().between(0, 999_999_999))
        .as(Instant::ofEpochSecond);
  }

  @Provide
  Arbitrary<ZoneId> zones() {
    return Arbitraries.of(ZoneId.getAvailableZoneIds().stream().sorted().toList()).map(ZoneId::of);
  }

  @Property(seed = "1", tries = 2000)
  void formatsAsDateTimeFormatterDoes(
      @ForAll("patterns") String pattern,
      @ForAll("instants") Instant instant,
      @ForAll("zones") ZoneId zone) {
    assertThat(DatePattern.compile(pattern, zone).format(instant))
        .isEqualTo(DateTimeFormatter.ofPattern(pattern, Locale.US).format(instant.atZone(zone)));
  }

  @Property(seed = "2", tries = 3000)
  void parsesAsDateTimeFormatterDoesEvenWithATypo(
      @ForAll("patterns") String pattern,
      @ForAll("instants") Instant instant,
      @ForAll @IntRange(max = 40) int place,
      @ForAll @IntRange(min = '+', max = ';') int typo) {
    StringBuilder text =
        new StringBuilder(DatePattern.compile(pattern, ZoneOffset.UTC).format(instant));
    if (place < text.length()) {
      text.setCharAt(place, (char) typo);
    }
    List<PatternPart> parts = PatternPart.split(pattern);

    LocalDateTime quick = FixedWidthPattern.of(parts).parse(text.toString());

    if (quick != null) {
      assertThat(new GeneralParser(parts, Locale.US).parse(text.toString()).local())
          .isEqualTo(quick);
    }
  }

  @Property(seed = "3", tries = 300)
  void remembersOffsetsAsTheZoneHasThem(
      @ForAll("zones") ZoneId zone, @ForAll("instants") Instant start) {
    ZoneOffsets offsets = new ZoneOffsets(zone);
    ZoneOffsetTransition change = zone.getRules().nextTransition(start);
    Instant middle = change == null ? start : change.getInstant();

    for (int halfHours = -120; halfHours <= 120; halfHours++) {
      Instant instant = middle.plusSeconds(halfHours * 1800L);
      LocalDateTime local = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
      assertThat(offsets.toLocal(instant)).isEqualTo(LocalDateTime.ofInstant(instant, zone));
      assertThat(offsets.toInstant(local)).isEqualTo(local.atZone(zone).toInstant());
    }
  }
}
