package dev.runnel.records.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.records.BadDataException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatePatternTest {
  private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          HH:mm                    | 10:30                 | 1970-01-01T10:30:00Z
          mm:ss                    | 30:15                 | 1970-01-01T00:30:15Z
          yyyy                     | 2024                  | 2024-01-01T00:00:00Z
          MM-dd                    | 03-05                 | 1970-03-05T00:00:00Z
          yyyy DDD                 | 2024 100              | 2024-04-09T00:00:00Z
          yyyy-MM-dd               | 2024-3-5              | 2024-03-05T00:00:00Z
          yyyy-MM-dd HH:mm         | 2024-02-29 24:00      | 2024-03-01T00:00:00Z
          yyyy-MM-dd HH:mm:ss.SSS  | 2024-03-05 10:30:00.5 | 2024-03-05T10:30:00.500Z
          dd MMM yy                | 05 APRIL 99           | 2099-04-05T00:00:00Z
          yyyy-MM-ddZ              | 2024-03-05+0800       | 2024-03-04T16:00:00Z
          yyyy-MM-dd HH:mm z       | 2024-11-03 01:30 EST  | 2024-11-03T06:30:00Z
          yyyy-MM-dd h:mm a        | 2024-03-05 12:30 am   | 2024-03-05T00:30:00Z
          yyyy-MM-dd hh:mm         | 2024-03-05 13:30      | 2024-03-05T13:30:00Z
          YYYY-MM-dd               | 2024-12-30            | 2024-12-30T00:00:00Z
          yyyy年MM月dd日'o''c'      | 2024年01月31日o'c      | 2024-01-31T00:00:00Z
          yyyy-MM-dd[ HH:mm]       | 2024-03-05            | 2024-03-05T00:00:00Z
          """)
  void parses(String pattern, String text, Instant expected) {
    assertThat(DatePattern.compile(pattern, ZoneOffset.UTC).parseInstant(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "yyyy-MM-dd, 2024-02-30",
    "yyyy-MM-dd, 2023-2-29",
    "dd MMM yyyy, 31 Apr 2024",
    "yyyy-MM-dd HH:mm, 2023-02-30 24:00",
    "yyyy-MM, 2024-13",
    "dd/MM/yyyy, 01/02/24",
    "yyyyMMdd, 2021011",
    "yyyy-MM-dd, 2024-03-05 x",
    "HH:mm, 25:00",
    "EEE yyyy-MM-dd, Mon 2024-03-05"
  })
  void refusesWhatIsNoDateOfThatForm(String pattern, String text) {
    DatePattern compiled = DatePattern.compile(pattern, ZoneOffset.UTC);

    assertThat(compiled.matches(text)).isFalse();
    assertThatThrownBy(() -> compiled.parseInstant(text))
        .isInstanceOf(BadDataException.class)
        .hasMessageContainingAll(text, pattern);
  }

  @Test
  void writesTheCalendarYearWhenThereIsNoWeek() {
    LocalDate date = LocalDate.of(2024, 12, 30);

    assertThat(DatePattern.compile("YYYY-MM-dd", NEW_YORK).format(date)).isEqualTo("2024-12-30");
    assertThat(DatePattern.compile("YYYY-ww", NEW_YORK).format(date)).isEqualTo("2025-01");
  }

  @Test
  void noZoneShiftsALocalValue() {
    DatePattern pattern = DatePattern.compile("d MMM yyyy HH:mm", NEW_YORK);
    LocalDateTime skipped = LocalDateTime.of(2024, 3, 10, 2, 30);

    assertThat(pattern.format(skipped)).isEqualTo("10 Mar 2024 02:30");
    assertThat(pattern.parseDateTime("10 Mar 2024 02:30")).isEqualTo(skipped);
    assertThat(pattern.format(LocalTime.NOON)).isEqualTo("1 Jan 1970 12:00");
  }

  @Test
  void explainsAWrongPattern() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DatePattern.compile("yyyy-MM-ddTHH", NEW_YORK))
        .withMessageContaining("single quotes");
  }
}
