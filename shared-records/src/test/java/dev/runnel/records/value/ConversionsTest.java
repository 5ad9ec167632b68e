package dev.runnel.records.value;

import static dev.runnel.records.schema.DataType.Scalar.BOOLEAN;
import static dev.runnel.records.schema.DataType.Scalar.DATE;
import static dev.runnel.records.schema.DataType.Scalar.DOUBLE;
import static dev.runnel.records.schema.DataType.Scalar.FLOAT;
import static dev.runnel.records.schema.DataType.Scalar.INT;
import static dev.runnel.records.schema.DataType.Scalar.LONG;
import static dev.runnel.records.schema.DataType.Scalar.STRING;
import static dev.runnel.records.schema.DataType.Scalar.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.time.DatePattern;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionsTest {
  private static final ZoneId SHANGHAI = ZoneId.of("Asia/Shanghai");
  private final Conversions conversions = Conversions.in(SHANGHAI);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INT             | ' 42 '                           | 42
          INT             | +18.0                            | 18
          INT             | 1e3                              | 1000
          LONG            | -9223372036854775808             | -9223372036854775808
          DOUBLE          | ' 116.4052887'                   | 116.4052887
          DOUBLE          | -Infinity                        | -Infinity
          FLOAT           | .5                               | 0.5
          BOOLEAN         | TRUE                             | true
          DATE            | 2024/1/31                        | 2024-01-31
          DATE            | 2024年1月31日                     | 2024-01-31
          DATE            | 31 January 2024                  | 2024-01-31
          DATE            | Jan 31, 2024                     | 2024-01-31
          DATE            | 1706630400000                    | 2024-01-31
          TIME            | 9:05                             | 09:05
          TIMESTAMP       | 2024-01-31 09:00                 | 2024-01-31T01:00:00Z
          TIMESTAMP       | 2024-01-31T09:00:00.123456789Z   | 2024-01-31T09:00:00.123456789Z
          TIMESTAMP       | 2024-01-31 09:00:00+01           | 2024-01-31T08:00:00Z
          TIMESTAMP       | Wed, 31 Jan 2024 09:00:00 GMT    | 2024-01-31T09:00:00Z
          TIMESTAMP       | 1706691600123                    | 2024-01-31T09:00:00.123Z
          LOCAL_TIMESTAMP | 2024-01-31 09:00                 | 2024-01-31T09:00
          """)
  void readsText(DataType.Scalar type, String text, String expected) {
    Object value = conversions.to(type).convert(text);

    assertThat(value).hasToString(expected);
    assertThat(Types.of(value)).isEqualTo(type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INT       | 18.9                 | not a whole number
          INT       | 2147483648           | too large for an int
          INT       | 1,234                | not a number
          INT       | -                    | not a number
          LONG      | 9223372036854775808  | too large for a long
          LONG      | 1e999999999          | digits
          DOUBLE    | 2d                   | not a number
          DOUBLE    | 0x1p3                | not a number
          DOUBLE    | 1e400                | too large for a double
          FLOAT     | 1e39                 | too large for a float
          BOOLEAN   | maybe                | boolean
          UUID      | 1-2-3-4-5            | uuid
          DATE      | 2024-02-30           | not a real date
          DATE      | 01/02/2024           | "Date Format"
          DATE      | 20240131             | "Date Format"
          TIME      | 9.05                 | "Time Format"
          TIMESTAMP | 01/02/2024 09:00     | "Timestamp Format"
          TIMESTAMP | 2024-01-31 09:00 PM  | "Timestamp Format"
          TIMESTAMP | 1706691600123456     | milliseconds
          """)
  void refusesWhatTheTypeCannotHold(DataType.Scalar type, String text, String complaint) {
    assertThatThrownBy(() -> conversions.to(type).convert(text))
        .isInstanceOf(BadDataException.class)
        .hasMessageContainingAll(text, complaint);
  }

  @Test
  void blankTextIsNullExceptAsText() {
    assertThat(conversions.to(INT).convert(" ")).isNull();
    assertThat(conversions.to(STRING).convert(" ")).isEqualTo(" ");
  }

  @Test
  void decimalsAreNeverRounded() {
    Converter money = conversions.to(new DataType.Decimal(5, 2));

    assertThat(money.convert(0.1)).isEqualTo(new BigDecimal("0.1"));
    assertThat(money.convert("0.100")).isEqualTo(new BigDecimal("0.10"));
    assertThatThrownBy(() -> money.convert("1.234")).hasMessageContaining("after the point");
    assertThatThrownBy(() -> money.convert(1000)).hasMessageContaining("decimal(5, 2)");
  }

  @Test
  void usesItsPatternsInBothDirections() {
    Optional<DatePattern> compact = Optional.of(DatePattern.compile("yyyyMMdd", SHANGHAI));
    Conversions dated =
        new Conversions(new DateFormats(SHANGHAI, compact, Optional.empty(), Optional.empty()));
    LocalDate day = LocalDate.of(2024, 1, 31);

    assertThat(dated.to(DATE).convert(20240131)).isEqualTo(day);
    assertThat(dated.to(DATE).convert(1706630400000L)).isEqualTo(day);
    assertThat(dated.dates().written(day)).isEqualTo("20240131");
    assertThat(conversions.dates().written(day)).isEqualTo(1706630400000L);
  }

  @Test
  void textKeepsEveryDigit() {
    assertThat(conversions.text(new BigDecimal("1.2345678901234567890E+19")))
        .isEqualTo("12345678901234567890");
    assertThat(conversions.text(Instant.parse("2024-01-31T01:00:00.000000001Z")))
        .isEqualTo("2024-01-31 09:00:00.000000001");
    assertThat(conversions.text(List.of(1, Map.of("a\"", List.of("b")))))
        .isEqualTo("[1, {\"a\\\"\":[\"b\"]}]");
  }

  @Test
  void aChoiceTakesTheTypeThatLosesNothing() {
    DataType numberOrText = new DataType.Choice(List.of(STRING, INT));

    assertThat(conversions.fromText(numberOrText).convert("7")).isEqualTo(7);
    assertThat(conversions.fromText(numberOrText).convert("007")).isEqualTo("007");
    assertThat(conversions.to(numberOrText).convert("7")).isEqualTo("7");
    assertThat(conversions.to(new DataType.Choice(List.of(BOOLEAN, FLOAT, LONG))).convert(16777217))
        .isEqualTo(16777217L);
  }

  @Test
  void conformsRowsByNameAliasAndDefault() {
    Schema source = Schema.of(List.of(Field.optional("b", STRING), Field.optional("old", INT)));
    Schema target =
        Schema.of(
            List.of(
                new Field("a", LONG, false, null, List.of("old")),
                Field.optional("b", TIMESTAMP),
                new Field("c", DOUBLE, false, 1.5, List.of())));

    assertThat(conversions.rows(source, target).convert(new Object[] {"0", 3}))
        .containsExactly(3L, Instant.EPOCH, 1.5);
  }

  @Test
  void aMissingRequiredValueNamesItsLineAndPath() {
    Schema loose = Schema.of(List.of(Field.optional("id", INT)));
    Schema strict = Schema.of(List.of(Field.required("id", INT)));
    Batch batch = new Batch(Place.Unit.LINE, 1);
    batch.add(new Object[] {new Struct(loose, new Object[1])}, 7);

    assertThatThrownBy(() -> conversions.rows(holding(loose), holding(strict)).convert(batch))
        .hasMessageStartingWith("line 7, field \"user/id\": a value is required");
  }

  private static Schema holding(Schema inner) {
    return Schema.of(List.of(Field.optional("user", new DataType.RecordOf(inner))));
  }
}
