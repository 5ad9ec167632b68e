package dev.runnel.records.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultsTest {
  private static final Schema SCHEMA =
      Schema.of(List.of(Field.optional("n", Scalar.INT), Field.optional("t", Scalar.STRING)));
  private static final Table TABLE =
      Results.table(
          SCHEMA,
          List.of(
              new Object[] {1, "1"},
              new Object[] {Integer.MAX_VALUE, "0"},
              new Object[] {Integer.MIN_VALUE, "x"}));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          n + 1 | overflow | 2
          n * 9223372036854775807 | overflow | 2
          -n | overflow | 3
          abs(n) | overflow | 3
          n / -1 | overflow | 3
          round(n, -1) | overflow | 2
          n * 1e308 | overflow | 2
          cast(n as smallint) | overflow | 2
          cast(n as decimal(5, 2)) | out-of-range | 2
          cast(n * 2e0 as int) | out-of-range | 2
          1 / cast(t as int) | division-by-zero | 2
          1e0 / cast(t as double) | division-by-zero | 2
          mod(1.5, cast(t as decimal)) | division-by-zero | 2
          cast(t as int) | not-a-number | 3
          sqrt(n) | bad-argument | 3
          repeat(t, n) | bad-argument | 2
          regexp_replace(t, 'x', '$1') | bad-replacement | 3
          `str_to_date('2021-02-30', '%Y-%m-%d')` | not-a-date | 1
          timestampadd(year, n, date '2020-01-01') | not-a-date | 2
          (select n from flowfile) | too-many-rows | 1
          """)
  void namesTheLineAndTheColumn(String expression, String code, int line) {
    assertThatThrownBy(() -> Results.of("select " + expression + " as answer from flowfile", TABLE))
        .isInstanceOfSatisfying(
            BadDataException.class,
            fault -> {
              assertThat(fault.code()).isEqualTo(code);
              assertThat(fault.place()).contains(Place.line(line));
              assertThat(fault.field()).contains("answer");
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          select sum(9223372036854775807) from flowfile | too large for its type
          select nn from flowfile | column 8 of the SQL: Column 'nn' not found in any table; did you mean "n"?
          select * from input | the input is called FLOWFILE
          select n, t from flowfile group by n | is not being grouped
          select n, n from flowfile | two fields are named "n"
          select locate('a') | Invalid number of arguments
          select date_format(now(), '%Q') | the date format has %Q
          select date '2021-02-30' | Illegal DATE literal
          select json_value(t, '$.a') from flowfile | JSON_VALUE is not supported
          select mode(n) from flowfile | MODE is not supported
          with recursive r(x) as (select 1 union all select x + 1 from r) select * from r | is not supported
          """)
  void saysWhatIsWrongWithAQuery(String sql, String message) {
    assertThatThrownBy(() -> Results.of(sql, TABLE))
        .isInstanceOf(BadDataException.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesDeepNestingButTakesALongList() throws IOException {
    for (String deep :
        List.of("(".repeat(20_000) + "1" + ")".repeat(20_000), "1" + " + 1".repeat(1000))) {
      assertThatThrownBy(() -> Results.of("select " + deep, TABLE))
          .hasMessageContaining("nested more than 250 deep");
    }
    String list =
        IntStream.range(0, 2000).mapToObj(Integer::toString).collect(Collectors.joining(","));

    assertThat(Results.of("select n from flowfile where n in (" + list + ")", TABLE))
        .containsExactly("1");
  }
}
