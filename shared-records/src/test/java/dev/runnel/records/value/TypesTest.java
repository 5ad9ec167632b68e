package dev.runnel.records.value;

import static dev.runnel.records.schema.DataType.Scalar.DOUBLE;
import static dev.runnel.records.schema.DataType.Scalar.INT;
import static dev.runnel.records.schema.DataType.Scalar.LONG;
import static dev.runnel.records.schema.DataType.Scalar.STRING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class TypesTest {
  @Example
  void widensNumbersOnlyWhereNoDigitIsLost() {
    assertThat(Types.wider(INT, LONG)).isEqualTo(LONG);
    assertThat(Types.wider(INT, DOUBLE)).isEqualTo(DOUBLE);
    assertThat(Types.wider(LONG, DOUBLE)).isEqualTo(new DataType.Choice(List.of(LONG, DOUBLE)));
    assertThat(Types.wider(INT, new DataType.Decimal(4, 2))).isEqualTo(new DataType.Decimal(12, 2));
  }

  @Example
  void mergesRecordsByName() {
    Schema first = Schema.of(List.of(Field.required("a", INT), Field.required("b", STRING)));
    Schema second = Schema.of(List.of(Field.required("c", INT), Field.required("a", LONG)));

    assertThat(Types.wider(first, second).fields())
        .containsExactly(
            Field.required("a", LONG), Field.optional("b", STRING), Field.optional("c", INT));
  }

  @Provide
  Arbitrary<List<Object>> numbers() {
    return Arbitraries.<Object>oneOf(
            Arbitraries.integers(),
            Arbitraries.longs(),
            Arbitraries.doubles(),
            Arbitraries.bigDecimals().ofScale(5))
        .list()
        .ofMinSize(1)
        .ofMaxSize(4);
  }

  @Property(seed = "1")
  void everyNumberSurvivesTheWidestType(@ForAll("numbers") List<Object> numbers) {
    DataType widest = numbers.stream().map(Types::of).reduce(Types::wider).orElseThrow();
    Converter converter = Conversions.in(ZoneOffset.UTC).to(widest);

    for (Object number : numbers) {
      assertThat(new BigDecimal(converter.convert(number).toString()))
          .isEqualByComparingTo(number.toString());
    }
  }

  @Property(seed = "2")
  void readsNumbersAsTheJdkDoes(@ForAll long whole, @ForAll long bits) {
    String fraction = Double.toString(Double.longBitsToDouble(bits));

    assertThat(Numbers.toLong(Long.toString(whole))).isEqualTo(whole);
    assertThat((Object) Numbers.toDouble(fraction)).isEqualTo(Double.valueOf(fraction));
  }
}
