package dev.runnel.engine.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      0 0 * * * ?          | UTC              | 2024-03-01T10:00:00Z     | 2024-03-01T11:00:00Z
      0 0 * * * *          | UTC              | 2024-03-01T10:59:59.900Z | 2024-03-01T11:00:00Z
      * * * * * ?          | UTC              | 2024-03-01T10:00:00.500Z | 2024-03-01T10:00:01Z
      0 0 8 * * ?          | Asia/Shanghai    | 2024-03-01T01:00:00Z     | 2024-03-02T00:00:00Z
      0/20 5-7 * * * ?     | UTC              | 2024-03-01T10:07:20Z     | 2024-03-01T10:07:40Z
      0 0 0 ? * 0          | UTC              | 2024-03-01T00:00:00Z     | 2024-03-03T00:00:00Z
      0 0 0 ? * 7          | UTC              | 2024-03-01T00:00:00Z     | 2024-03-03T00:00:00Z
      0 0 0 ? * 3          | UTC              | 2024-03-01T00:00:00Z     | 2024-03-06T00:00:00Z
      0 0 9 ? * mon-fri    | UTC              | 2024-03-01T10:00:00Z     | 2024-03-04T09:00:00Z
      0 0 0 L * ?          | UTC              | 2024-02-01T00:00:00Z     | 2024-02-29T00:00:00Z
      0 0 0 ? * 5L         | UTC              | 2024-03-02T00:00:00Z     | 2024-03-29T00:00:00Z
      0 0 0 ? * 1#2        | UTC              | 2024-03-02T00:00:00Z     | 2024-03-11T00:00:00Z
      0 0 0 13 * FRI       | UTC              | 2024-03-01T00:00:00Z     | 2024-09-13T00:00:00Z
      0 0 0 29 FEB ?       | UTC              | 2024-03-01T00:00:00Z     | 2028-02-29T00:00:00Z
      0 0 * * * ?          | Europe/Berlin    | 2024-10-27T00:00:00Z     | 2024-10-27T01:00:00Z
      0 0 * * * ?          | Europe/Berlin    | 2024-03-31T00:00:00Z     | 2024-03-31T01:00:00Z
      0 0 6 * * ?          | America/New_York | 2024-03-09T11:00:00Z     | 2024-03-10T10:00:00Z
      1.5 mins             | UTC              | 2024-03-01T10:00:00Z     | 2024-03-01T10:01:30Z
      """)
  void firesNextAt(String schedule, ZoneId zone, Instant now, Instant next) {
    assertThat(Schedule.parse(schedule, zone).next(now)).isEqualTo(next);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      0 * * * *       | six fields
      0 0 25 * * ?    | cron expression is wrong
      0 0 0 30 2 ?    | matches no date
      30              | not a period
      """)
  void explainsAMistake(String schedule, String message) {
    assertThatThrownBy(() -> Schedule.parse(schedule, ZoneOffset.UTC))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }
}
