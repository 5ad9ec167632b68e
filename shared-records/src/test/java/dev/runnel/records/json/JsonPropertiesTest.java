package dev.runnel.records.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.slice.Readings;
import dev.runnel.records.slice.Slice;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.value.Conversions;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

class JsonPropertiesTest {
  private static final Conversions CONVERSIONS = Conversions.in(ZoneOffset.UTC);
  private static final int LONGEST_STRING = 1000;
  private static final List<String> SCALARS =
      List.of(
          "0",
          "-0",
          "7",
          "-12",
          "3000000000",
          "1234567890123456789",
          "1.5",
          "2.0",
          "1e2",
          "-1E-2",
          "null",
          "true",
          "false",
          "\"\"",
          "\"7\"",
          "\"true\"",
          "\"北京 and a longer text\"",
          "\"},{\"");
  private static final List<String> OTHERS =
      List.of("\"a\\\"}\\\\\"", "[]", "[{\"a\":1},\n{\"b\":\"]\"}]", "{\"c\":{\"a\":2.5}\n}");

  private static JsonRecords reader(int sliceSize) {
    return new JsonRecords(
        new JsonOptions(null, false, LONGEST_STRING, sliceSize), CONVERSIONS, Map.of());
  }

  private static Arbitrary<byte[]> files(Arbitrary<String> values, int mostRecords) {
    Arbitrary<String> space = Arbitraries.of("", "", " ", "\n", "\r\n", "\r");
    Arbitrary<String> object =
        Combinators.combine(Arbitraries.of("a", "b", "ab", "京"), space, values)
            .as((name, gap, value) -> '"' + name + "\":" + gap + value)
            .list()
            .ofMaxSize(3)
            .map(members -> "{" + String.join(",", members) + "}");
    Arbitrary<String> text =
        Combinators.combine(
                object.list().ofMaxSize(mostRecords), space, Arbitraries.of(true, false))
            .as(
                (objects, gap, asArray) ->
                    asArray
                        ? "[" + String.join(gap + "," + gap, objects) + "]" + gap
                        : String.join(gap, objects));
    return Combinators.combine(
            text,
            Arbitraries.integers().between(-300, 200),
            Arbitraries.of("{}[],:\"\\\n0-.e\u00FF".split("")))
        .as(JsonPropertiesTest::damaged);
  }

  /** The text with one byte replaced, unless the position is negative. */
  private static byte[] damaged(String text, int position, String replacement) {
    byte[] bytes = text.getBytes(UTF_8);
    if (position > 1 && bytes.length > 2) {
      bytes[2 + position % (bytes.length - 2)] = (byte) replacement.charAt(0);
    }
    return bytes;
  }

  @Provide
  Arbitrary<byte[]> anyFiles() {
    return files(Arbitraries.oneOf(Arbitraries.of(SCALARS), Arbitraries.of(OTHERS)), 10);
  }

  @Provide
  Arbitrary<byte[]> flatFiles() {
    return files(Arbitraries.of(SCALARS), 3);
  }

  @Provide
  Arbitrary<DataType> types() {
    return Arbitraries.of(
        Scalar.STRING,
        Scalar.INT,
        Scalar.LONG,
        Scalar.FLOAT,
        Scalar.DOUBLE,
        Scalar.BOOLEAN,
        Scalar.TIMESTAMP,
        new DataType.Decimal(30, 2),
        new DataType.ArrayOf(Scalar.INT),
        new DataType.Choice(List.of(Scalar.INT, Scalar.STRING)));
  }

  @Property(seed = "1", tries = 4000, edgeCases = EdgeCasesMode.NONE)
  void anySliceSizeGivesWhatOneSliceDoes(
      @ForAll("anyFiles") byte[] file, @ForAll @IntRange(min = 1, max = 60) int size)
      throws IOException {
    assertThat(Readings.of(file, in -> reader(size).readInferring(in, _ -> true)))
        .isEqualTo(Readings.of(file, in -> reader(1 << 16).readInferring(in, _ -> true)));
  }

  @Property(seed = "2", tries = 6000, edgeCases = EdgeCasesMode.NONE)
  @StatisticsReport(onFailureOnly = true)
  void theShortcutGivesWhatJacksonDoesOrNothing(
      @ForAll("flatFiles") byte[] file, @ForAll("types") DataType type, @ForAll boolean wanted)
      throws IOException {
    Schema schema =
        Schema.of(
            List.of(
                Field.optional("a", type),
                new Field("b", Scalar.STRING, false, "none", List.of("京"))));
    Batch quick =
        new FlatObjects(schema, new JsonValues(CONVERSIONS, false), _ -> wanted, LONGEST_STRING)
            .read(new Slice(file.clone(), file.length, 1, 1, 0, Slice.Ending.END_OF_INPUT));

    Statistics.collect(quick != null && quick.size() > 0);
    Statistics.coverage(taken -> taken.check(true).percentage(share -> share > 10));
    if (quick != null) {
      List<Object> rows = new ArrayList<>(List.of(schema));
      for (int i = 0; i < quick.size(); i++) {
        rows.add(quick.place(i));
        rows.add(Arrays.asList(quick.row(i)));
      }
      // Files this small are always left to Jackson.
      assertThat(rows)
          .isEqualTo(Readings.of(file, in -> reader(1 << 16).read(in, schema, _ -> wanted)));
    }
  }
}
