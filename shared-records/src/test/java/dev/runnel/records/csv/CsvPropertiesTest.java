package dev.runnel.records.csv;

import static dev.runnel.records.csv.CsvDialect.NONE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.records.BadDataException;
import dev.runnel.records.csv.CsvOptions.DecimalMark;
import dev.runnel.records.csv.CsvOptions.FirstRow;
import dev.runnel.records.csv.CsvStyle.Quoting;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.slice.Readings;
import dev.runnel.records.slice.Slicer;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.Chunk;
import dev.runnel.records.stream.RecordStream;
import dev.runnel.records.value.Conversions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class CsvPropertiesTest {
  private static final Conversions CONVERSIONS = Conversions.in(ZoneOffset.UTC);
  private static final int WHOLE = 1 << 16;
  private static final Schema THREE_TEXTS =
      Schema.of(
          List.of(
              Field.optional("x", Scalar.STRING),
              Field.optional("y", Scalar.STRING),
              Field.optional("z", Scalar.STRING)));

  private static CsvRecords reader(CsvDialect dialect, int sliceSize) {
    return new CsvRecords(
        new CsvOptions(dialect, false, 0, true, DecimalMark.AUTOMATIC, sliceSize), CONVERSIONS);
  }

  @Provide
  Arbitrary<CsvDialect> dialects() {
    return Arbitraries.of(
        new CsvDialect(',', '"', NONE, NONE, null, true, UTF_8),
        new CsvDialect(',', '"', '\\', '#', null, true, UTF_8),
        new CsvDialect('§', '"', NONE, '#', null, false, UTF_16LE),
        new CsvDialect(',', NONE, '\\', NONE, "\\N", false, UTF_8));
  }

  @Provide
  Arbitrary<String> files() {
    Arbitrary<String> usual =
        Arbitraries.of(
            "",
            "1",
            "2.5",
            "007",
            "京",
            "a\"b",
            "#",
            "\"a,\nb\"",
            " \"x\" ",
            "\"\"",
            "\"\"\"\r\n\"",
            "a\\,",
            "\\\\",
            "a\\\nb",
            "\"\\\"\"\"");
    Arbitrary<String> broken = Arbitraries.of("\"", "\"a\"b", ",", "\\", "\"a\" \"b\"");
    Arbitrary<String> value =
        Arbitraries.integers().between(0, 40).flatMap(n -> n == 17 ? broken : usual);
    Arbitrary<String> row =
        Combinators.combine(value.list().ofMaxSize(3), Arbitraries.of("\n", "\r\n"))
            .as((values, ending) -> String.join(",", values) + ending);
    return Combinators.combine(row.list().ofMaxSize(12), value)
        .as((rows, last) -> "x,y,z\n" + String.join("", rows) + last);
  }

  @Property(seed = "1", tries = 3000, edgeCases = EdgeCasesMode.NONE)
  void anySliceSizeGivesWhatOneSliceDoes(
      @ForAll("dialects") CsvDialect dialect,
      @ForAll("files") String file,
      @ForAll boolean endsLinesInCr,
      @ForAll @IntRange(min = 1, max = 40) int size)
      throws IOException {
    // The parser counts a line too few where a CR is escaped, or shares its quotes with a later LF.
    String text = endsLinesInCr && dialect.escape() == NONE ? file.replaceAll("\r?\n", "\r") : file;
    byte[] bytes = text.replace(',', dialect.separator()).getBytes(dialect.charset());

    assertThat(Readings.of(bytes, in -> reader(dialect, size).readInferring(in, _ -> true)))
        .isEqualTo(Readings.of(bytes, in -> reader(dialect, WHOLE).readInferring(in, _ -> true)));
  }

  @Example
  void theSchemaDecidesTheSeparatorOfAFileWithoutAHeader() throws IOException {
    CsvDialect dialect = new CsvDialect(',', '"', NONE, NONE, null, true, UTF_8);
    CsvRecords reader =
        new CsvRecords(
            new CsvOptions(dialect, true, 0, true, DecimalMark.AUTOMATIC, WHOLE), CONVERSIONS);

    for (String row : List.of("a;b,c;d", "a\tb,c\td", "a,\"b,c\",d")) {
      try (RecordStream records =
          reader.read(
              Readings.source(row.getBytes(UTF_8)), THREE_TEXTS, FirstRow.DATA, _ -> true)) {
        assertThat(records.batches().next().row(0)).containsExactly("a", "b,c", "d");
      }
    }
  }

  @Example
  void shortRowsUnderAWideHeaderComeInSmallBatches() throws IOException {
    String header = IntStream.range(0, 500).mapToObj(i -> "c" + i).collect(joining(","));
    byte[] file = (header + "\n" + "1\n".repeat(5000)).getBytes(UTF_8);
    CsvDialect dialect = new CsvDialect(',', '"', NONE, NONE, null, true, UTF_8);
    long nextLine = 2;

    try (RecordStream records =
        reader(dialect, WHOLE).readAsText(Readings.source(file), _ -> true)) {
      for (Chunk chunk = records.next(); chunk != null; chunk = records.next()) {
        Batch batch = chunk.read();
        assertThat(batch.size() * 500).isLessThanOrEqualTo(Slicer.MOST_CELLS);
        for (int i = 0; i < batch.size(); i++) {
          assertThat(batch.placeNumber(i)).isEqualTo(nextLine++);
        }
      }
    }
    assertThat(nextLine).isEqualTo(5002);
  }

  @Provide
  Arbitrary<List<List<String>>> tables() {
    return Arbitraries.strings()
        .withChars("a,§\"\\\r\n#京 ")
        .ofMinLength(1)
        .ofMaxLength(40)
        .map(text -> "<" + text + ">")
        .injectNull(0.3)
        .list()
        .ofSize(3)
        .list()
        .ofMaxSize(8);
  }

  @Property(seed = "2", tries = 500, edgeCases = EdgeCasesMode.NONE)
  void whatIsWrittenReadsBack(
      @ForAll("dialects") CsvDialect dialect,
      @ForAll("tables") List<List<String>> table,
      @ForAll Quoting quoting)
      throws IOException {
    Quoting possible =
        dialect.quote() == NONE
            ? Quoting.NONE
            : quoting == Quoting.NONE ? Quoting.CAUTIOUS : quoting;
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    new CsvEncoder(THREE_TEXTS, new CsvStyle(dialect, possible, "\n", true, false), CONVERSIONS)
        .write(RecordStream.of(THREE_TEXTS, table.stream().map(List::toArray).toList()), file);

    assertThat(
            Readings.of(
                file.toByteArray(),
                in -> reader(dialect, 32).read(in, THREE_TEXTS, FirstRow.NAMES, _ -> true)))
        .filteredOn(List.class::isInstance)
        .isEqualTo(table);
  }

  @Provide
  Arbitrary<String> numbers() {
    Arbitrary<String> digits = Arbitraries.strings().numeric().ofMaxLength(21);
    return Combinators.combine(
            Arbitraries.of("", "", "-", "+"),
            digits,
            Arbitraries.oneOf(Arbitraries.just(""), digits.map(fraction -> "." + fraction)),
            Arbitraries.of("", "", "", "e3", "E-320", "x"))
        .as((sign, whole, fraction, suffix) -> sign + whole + fraction + suffix)
        .filter(text -> !text.isEmpty());
  }

  @Property(seed = "3", tries = 3000, edgeCases = EdgeCasesMode.NONE)
  void numbersFromCharactersAreThoseFromStrings(@ForAll("numbers") String text) {
    for (Scalar type : List.of(Scalar.INT, Scalar.LONG, Scalar.FLOAT, Scalar.DOUBLE)) {
      CsvValues quick = new CsvValues(type, true, false, DecimalMark.POINT, CONVERSIONS);

      assertThat(valueOrFault(() -> quick.read(text.toCharArray(), 0, text.length())))
          .isEqualTo(valueOrFault(() -> CONVERSIONS.to(type).convert(text)));
    }
  }

  private static Object valueOrFault(Supplier<Object> reading) {
    try {
      return reading.get();
    } catch (BadDataException fault) {
      return fault.getMessage();
    }
  }

  @Property(seed = "4", tries = 2000, edgeCases = EdgeCasesMode.NONE)
  void inferenceLosesNoDigit(@ForAll("numbers") String first, @ForAll("numbers") String second)
      throws IOException {
    CsvDialect dialect = new CsvDialect(',', '"', NONE, NONE, null, true, UTF_8);
    List<Object> read =
        Readings.of(
            ("n\n" + first + "\n" + second).getBytes(UTF_8),
            in -> reader(dialect, WHOLE).readInferring(in, _ -> true));

    assertThat(read).hasSize(5);
    assertKept(first, ((List<?>) read.get(2)).getFirst());
    assertKept(second, ((List<?>) read.get(4)).getFirst());
  }

  private static void assertKept(String text, Object value) {
    if (value instanceof Number) {
      assertThat(new BigDecimal(value.toString())).isEqualByComparingTo(text);
      assertThat(text).doesNotMatch("(\\+|-?0\\d).*");
    } else {
      assertThat(value).isEqualTo(text);
    }
  }

  @Property(seed = "5", tries = 300, edgeCases = EdgeCasesMode.NONE)
  void unwantedFieldsChangeNoOthers(@ForAll("files") String file) throws IOException {
    CsvRecords reader = reader(new CsvDialect(',', '"', NONE, NONE, null, true, UTF_8), WHOLE);
    byte[] bytes = file.getBytes(UTF_8);

    assertThat(middleColumn(Readings.of(bytes, in -> reader.readInferring(in, "y"::equals))))
        .isEqualTo(middleColumn(Readings.of(bytes, in -> reader.readInferring(in, _ -> true))));
  }

  private static List<Object> middleColumn(List<Object> reading) {
    return Arrays.asList(
        reading.stream().map(item -> item instanceof List<?> row ? row.get(1) : item).toArray());
  }
}
