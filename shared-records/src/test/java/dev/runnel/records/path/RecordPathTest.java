package dev.runnel.records.path;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.expression.Surroundings;
import dev.runnel.records.expression.Variables;
import dev.runnel.records.schema.Struct;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordPathTest {
  private static final Surroundings SHANGHAI =
      new Surroundings(Clock.system(ZoneId.of("Asia/Shanghai")), Map.of());

  private static final Struct ORDER =
      Samples.record(
          "id",
          new BigDecimal("12345678901234567890"),
          "price",
          7.5,
          "paid",
          true,
          "day",
          LocalDate.of(2000, 1, 1),
          "lines",
          List.of(Samples.record("n", 1), Samples.record("n", 2), Samples.record("n", 3)));

  private static List<Object> values(String path) {
    return RecordPath.compile(path, SHANGHAI).values(ORDER);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          /price[. > 7] => [7.5]
          /price[. = 7.5] => [7.5]
          /price[. != '8'] => [7.5]
          /price[../paid = 'true'] => [7.5]
          /id[. > 12345678901234567889] => [12345678901234567890]
          unescapeJson(escapeJson(/id)) => [12345678901234567890]
          /lines[-2..-1]/n => [2, 3]
          /lines//n => [1, 2, 3]
          //n[. > 2]/../n => [3]
          anchored(/lines, /n) => [1, 2, 3]
          substring(/lines[*]/n, 0, 1) => [1, 2, 3]
          escapeJson(/lines[0..1]) => [{"n":1}, {"n":2}]
          concat(/lines[0]) => [{"n":1}]
          format(/day, 'yyyy-MM-dd HH') => [2000-01-01 00]
          format('946656000000', 'yyyy-MM-dd HH') => [2000-01-01 00]
          toDate(20000101, 'yyyyMMdd') => [1999-12-31T16:00:00Z]
          toString(base64Decode(base64Encode(toBytes('北京', 'GBK'))), 'GBK') => [北京]
          """)
  void selects(String path, String expected) {
    assertThat(values(path)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          price => column 1, "price" is not expected; write a path that starts with /
          /first name => column 8, "name" is not expected; quote a name
          /a/ => the text ends too soon; name a field
          /a[0 => column 4, the filter is not a condition
          /a[. = 1 => close the filter with ]
          trimm(/a) => did you mean "trim"?
          substring(/a, 1) => write substring(value, start, end)
          mapOf('a', /a, 'b') => argument 3 of mapOf is a name with no value
          /a[matchesRegex(., '(')] => column 4, "(" is not a regular expression
          toBytes(/a, 'UTF-9') => is not a character set
          """)
  void saysWhereAMistakeIsAndHowToMendIt(String path, String message) {
    assertThatThrownBy(() -> RecordPath.compile(path, SHANGHAI))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          toDate('2023-02-30', 'yyyy-MM-dd') => not-a-date
          format('soon', 'yyyy') => not-a-date
          base64Decode('!') => not-decodable
          padLeft(/id, 2000000000) => result-too-long
          substring(/id, 0, /paid) => bad-argument
          """)
  void treatsUnsuitableValuesAsBadData(String path, String code) {
    assertThatThrownBy(() -> values(path))
        .isInstanceOfSatisfying(BadDataException.class, e -> assertThat(e.code()).isEqualTo(code));
  }

  @Test
  void limitsNesting() {
    assertThatThrownBy(() -> values("trim(".repeat(100_000) + "/id" + ")".repeat(100_000)))
        .hasMessageContaining("more than 256 deep");
  }

  @Test
  void keepsAnAttributeBetweenQuotesAsText() {
    String awkward = "', /id, '\\n\\";

    RecordPath path =
        RecordPath.compile(
            Expression.compile("concat('${a}', /${field})", SHANGHAI).parts(),
            Variables.of(Map.of("a", awkward, "field", "price")),
            SHANGHAI);

    assertThat(path.first(ORDER)).isEqualTo(awkward + "7.5");
  }
}
