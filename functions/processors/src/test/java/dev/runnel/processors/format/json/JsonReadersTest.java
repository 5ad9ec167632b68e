package dev.runnel.processors.format.json;

import static dev.runnel.processors.format.TextConversion.schema;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.processors.format.TextConversion;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonReadersTest {
  private static final String NESTED =
      "Starting Field Strategy: Nested Field\nStarting Field Name: items\n";
  private static final String PAGES =
      """
      {"page":1,"data":{"items":[{"x":1},{"x":2}]},"items":[{"x":0}]}
      {"page":2,"items":null}
      {"page":3,"items":{"x":3},"next":{"x":0}}""";

  private static TextConversion reading(String properties) {
    return new TextConversion(JsonTreeReader.SPEC, properties, JsonRecordSetWriter.SPEC, "");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"a\":1}\n{\"a\":2}\n",
        "\uFEFF{\"a\":1}\r\n\r\n{\"a\":2}",
        "{\"a\":1}{\"a\":2}",
        "[ {\n  \"a\" : 1\n}, null, {\n  \"a\" : 2\n} ]",
        "[{\"a\":1}]\n[[{\"a\":2}]]"
      })
  void readsObjectsHoweverTheyAreLaidOut(String file) throws IOException {
    assertThat(reading("").of(file)).isEqualTo("[{\"a\":1},{\"a\":2}]");
    assertThat(reading("Allow Comments: true").of(file + "// }"))
        .isEqualTo("[{\"a\":1},{\"a\":2}]");
  }

  @Test
  void keepsEveryDigitAndEveryKindOfValue() throws IOException {
    String file =
        """
        [{"id":228930314431312345,"n":12345678901234567890,"x":0.1234567890123456789,\
        "any":"007","list":[1,"a",{"b":[]}]},\
        {"id":0.5,"n":1,"x":1.5,"any":7,"list":{"c":true}}]""";

    assertThat(reading("").of(file)).isEqualTo(file);
  }

  @Test
  void infersAFieldThatFirstAppearsVeryLate() throws IOException {
    assertThat(reading("").of("{\"a\":1}\n".repeat(200_000) + "{\"a\":2,\"late\":true}"))
        .endsWith("{\"a\":1,\"late\":null},{\"a\":2,\"late\":true}]");
  }

  @Test
  void convertsToTheSchemaAndDropsWhatItLacks() throws IOException {
    String fields =
        schema(
            "n int",
            "t string",
            "o string",
            "m {\"type\":\"map\",\"values\":\"long\"}",
            "gone int?");

    assertThat(
            reading(fields)
                .of("{\"n\":\"7\",\"t\":1.50,\"o\":{\"k\":[1]},\"m\":{\"k\":\"2\"},\"more\":[{}]}"))
        .isEqualTo(
            "[{\"n\":7,\"t\":\"1.50\",\"o\":\"{\\\"k\\\":[1]}\",\"m\":{\"k\":2},\"gone\":null}]");
  }

  @Test
  void namesTheLineTheFieldAndTheValueOfAFault() throws IOException {
    TextConversion people =
        reading(
            schema(
                "age int",
                "home {\"type\":\"record\",\"name\":\"H\",\"fields\":[{\"name\":\"no\",\"type\":\"int\"}]}?"));
    String good = "{\"age\":1}\n".repeat(30_000);

    assertThat(people.faultIn(good + "{\"age\":18.9}"))
        .startsWith("line 30001, field \"age\": \"18.9\"");
    assertThat(people.faultIn(good + "{}"))
        .startsWith("line 30001, field \"age\": a value is required");
    assertThat(people.faultIn(good + "{\"age\":1,\"home\":{\"no\":\"x\"}}"))
        .startsWith("line 30001, field \"home/no\": \"x\"");
    assertThat(people.faultIn(good + "{\"age\":1,}"))
        .startsWith("line 30001: the JSON is malformed");
    assertThat(people.faultIn(good + "{\"age\":1")).startsWith("line 30001: the JSON ends");
    assertThat(people.faultIn(good + "[5]"))
        .startsWith("line 30001: \"5\" stands where a record should");
  }

  @Test
  void refusesOtherCharacterSets() throws IOException {
    assertThat(reading("").faultIn("{\"a\":\"café\"}".getBytes(ISO_8859_1))).contains("not UTF-8");
    assertThat(reading("").faultIn("{\"a\":1}".getBytes(UTF_16LE))).contains("not UTF-8");
  }

  @Test
  void refusesWhatIsPastALimit() throws IOException {
    String huge = "{\"a\":[" + "\"some text\",".repeat(1_500_000) + "1]}";
    String names =
        IntStream.rangeClosed(0, 10_000)
            .mapToObj(i -> "{\"k" + i + "\":1}")
            .collect(Collectors.joining());

    assertThat(reading("Max String Length: 1 KB").faultIn("{\"a\":\"" + "x".repeat(2000) + "\"}"))
        .contains("past a limit");
    assertThat(reading("Max String Length: 1 KB").faultIn("{}\n" + huge))
        .startsWith("line 2: the record that starts here is larger than 16 MB");
    assertThat(reading(NESTED + "Max String Length: 1 KB").faultIn("{\"items\":" + huge + "}"))
        .contains("larger than 16 MB");
    assertThat(reading("").faultIn("{\"a\":".repeat(2000))).contains("past a limit");
    assertThat(reading("").faultIn(names)).contains("over 10000 different field names");
  }

  @Test
  void readsNestingUpToTheLimit() throws IOException {
    String deep = "{\"a\":".repeat(990) + "1" + "}".repeat(990);

    assertThat(reading("").of(deep)).isEqualTo("[" + deep + "]");
  }

  @Test
  void startsAtANestedFieldOfEachDocument() throws IOException {
    String whole =
        schema(
            "items {\"type\":\"array\",\"items\":{\"type\":\"record\",\"name\":\"I\",\"fields\":"
                + "[{\"name\":\"x\",\"type\":\"string\"}]}}");

    assertThat(reading(NESTED).of(PAGES)).isEqualTo("[{\"x\":1},{\"x\":2},{\"x\":3}]");
    assertThat(reading(NESTED + whole + "Schema Application Strategy: Whole JSON").of(PAGES))
        .isEqualTo("[{\"x\":\"1\"},{\"x\":\"2\"},{\"x\":\"3\"}]");
    assertThat(reading(NESTED).of("{\"items\":[]}")).isEqualTo("[]");
    assertThat(reading(NESTED).faultIn("{\"error\":\"no key\"}"))
        .contains("no document has the field \"items\"");
  }

  @Test
  void picksFieldsOutByPath() throws IOException {
    String paths = "n: $.page\nall: $..x\nfirst: $.data.items[0].x\n";

    assertThat(
            new TextConversion(JsonPathReader.SPEC, paths, JsonRecordSetWriter.SPEC, "").of(PAGES))
        .isEqualTo(
            """
            [{"n":1,"all":[1,2,0],"first":1},{"n":2,"all":[],"first":null},\
            {"n":3,"all":[3,0],"first":null}]""");
    assertThat(
            new TextConversion(
                    JsonPathReader.SPEC, paths + schema("first int"), JsonRecordSetWriter.SPEC, "")
                .faultIn(PAGES))
        .startsWith("line 2, field \"first\": a value is required");
  }
}
