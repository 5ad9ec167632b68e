package dev.runnel.processors.format.csv;

import static dev.runnel.processors.format.TextConversion.schema;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.api.FlowFile;
import dev.runnel.processors.format.TextConversion;
import dev.runnel.processors.format.json.JsonTreeReader;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CsvRecordSetWriterTest {
  private static final String AWKWARD =
      """
      {"a":"","b":" x ","c":null} {"a":"#1","b":"!\\\\","c":-2} {"a":"q\\"","b":"1,\\n2","c":3}""";

  private static TextConversion writing(String properties) {
    return new TextConversion(JsonTreeReader.SPEC, "", CsvRecordSetWriter.SPEC, properties);
  }

  static Stream<Arguments> styles() {
    return Stream.of(
        Arguments.of("", "a,b,c\n'',x,\n'#1','!\\',-2\n'q''','1,\n2',3\n"),
        Arguments.of("Escape Character: \\", "a,b,c\n'',x,\n'#1','!\\\\',-2\n'q\\'','1,\n2',3\n"),
        Arguments.of("CSV Writer: FastCSV", "a,b,c\n, x ,\n'#1',!\\,-2\n'q''','1,\n2',3\n"),
        Arguments.of(
            "{Quote Mode: ALL, Null String: N, Include Header Line: false}",
            "'','x','N'\n'#1','!\\','-2'\n'q''','1,\n2','3'\n"),
        Arguments.of(
            "Quote Mode: NON_NUMERIC", "'a','b','c'\n'','x',\n'#1','!\\',-2\n'q''','1,\n2',3\n"),
        Arguments.of(
            "{Quote Mode: NONE, Escape Character: \\}", "a,b,c\n,x,\n#1,!\\\\,-2\nq',1\\,\\n2,3\n"),
        Arguments.of(
            "{Trim Fields: false, Include Trailing Delimiter: true, Record Separator: \\r\\n}",
            "a,b,c,\r\n'',' x ',,\r\n'#1','!\\',-2,\r\n'q''','1,\n2',3,\r\n"),
        Arguments.of(
            "CSV Format: excel", "a,b,c\r\n'',' x ',\r\n'#1','!\\',-2\r\n'q''','1,\n2',3\r\n"),
        Arguments.of("CSV Format: mysql", "a\tb\tc\n\t x \t\\N\n#1\t!\\\\\t-2\nq'\t1,\\n2\t3\n"));
  }

  @ParameterizedTest
  @MethodSource("styles")
  void quotesAndEscapesAsAsked(String properties, String withApostrophesForQuotes)
      throws IOException {
    assertThat(writing(properties).of(AWKWARD))
        .isEqualTo(withApostrophesForQuotes.replace('\'', '"'));
  }

  @Test
  void refusesAValueThatWouldBreakAnUnquotedRow() throws IOException {
    assertThat(writing("Quote Mode: NONE").faultIn(AWKWARD))
        .startsWith("line 1, field \"b\"")
        .contains("Escape Character");
  }

  @Test
  void putsColumnsInTheOrderOfItsOwnSchema() throws IOException {
    TextConversion table =
        writing(
            schema("id int", "name string") + "Value Separator: \\t\nInclude Header Line: false");

    FlowFile written = table.converted("{\"name\":\"li\",\"id\":1}");

    assertThat(written.content().text())
        .isEqualTo("1\tli\n")
        .isEqualTo(table.of("{\"id\":1,\"name\":\"li\"}"));
    assertThat(written.attribute("mime.type")).isEqualTo("text/csv");
    assertThat(written.attribute("record.count")).isEqualTo("1");
  }

  @Test
  void writesNestedValuesAndDatesAsText() throws IOException {
    TextConversion conversion =
        new TextConversion(
            JsonTreeReader.SPEC,
            "Date Format: yyyy-MM-dd",
            CsvRecordSetWriter.SPEC,
            "Date Format: d/M/yyyy");

    assertThat(conversion.of("{\"l\":[1,2],\"r\":{\"x\":1},\"d\":\"2024-01-31\"}"))
        .isEqualTo("l,r,d\n\"[1, 2]\",\"{\"\"x\"\":1}\",31/1/2024\n");
  }

  @Test
  void keepsARecordOfNullsFromBeingABlankLine() throws IOException {
    assertThat(writing("").of("{\"a\":null}")).isEqualTo("a\n\"\"\n");
  }

  @Test
  void writesTheGivenCharacterSetOrRefuses() throws IOException {
    assertThat(writing("Character Set: UTF-16").converted("{\"a\":\"京\"}").content().bytes())
        .isEqualTo("a\n京\n".getBytes(UTF_16));
    assertThat(writing("Character Set: ISO-8859-1").faultIn("{\"a\":\"京\"}"))
        .contains("Character Set");
  }
}
