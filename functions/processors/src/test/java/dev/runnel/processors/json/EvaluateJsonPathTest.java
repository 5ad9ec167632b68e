package dev.runnel.processors.json;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.FlowFile;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvaluateJsonPathTest {
  private final StepTester step = toAttributes("a: $.a");

  private static StepTester toAttributes(String properties) {
    return StepTester.of(EvaluateJsonPath.SPEC, "Destination: flowfile-attribute\n" + properties);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"a": "北京"}               | 北京
          {"a": 12345678901234567890} | 12345678901234567890
          {"a": 116.40528870}         | 116.40528870
          {"a": true}                 | true
          {"a": null}                 | ''
          {"b": 1}                    | ''
          """)
  void copiesTheValueAndKeepsTheContent(String json, String expected) throws IOException {
    Outcome outcome = step.run(json);

    assertThat(outcome.only("matched").attribute("a")).isEqualTo(expected);
    assertThat(outcome.text("matched")).isEqualTo(json);
  }

  @Test
  void readsPastAByteOrderMark() throws IOException {
    assertThat(step.run("\uFEFF{\"a\": 1}").only("matched").attribute("a")).isEqualTo("1");
    assertThat(step.run(bytes("{\"a\": \"é\"}", UTF_16)).only("matched").attribute("a"))
        .isEqualTo("é");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "null",
        "\0\0<\0",
        "{\"a\": 1, \"b\": [1,,]}",
        "{\"a\": 1, \"b\": \"\\q\"}",
        "{\"a\": 1",
        "{\"a\": 1} x",
        "{\"a\": 1}\n{\"a\": 2}\n{\"a\": "
      })
  void sendsNothingButTheWholeInputIfAnyOfItIsMalformed(String json) throws IOException {
    Outcome outcome = step.run(json);

    assertThat(outcome.relationships()).containsExactly("failure");
    assertThat(outcome.text("failure")).isEqualTo(json);
    assertThat(outcome.only("failure").attribute("error.code")).isEqualTo("malformed-json");
  }

  @Test
  void failsOnBytesThatAreNotUtf8() throws IOException {
    FlowFile failed = step.run(bytes("{\"a\": \"北京\"}", Charset.forName("GBK"))).only("failure");

    assertThat(failed.attribute("error.code")).isEqualTo("wrong-character-set");
  }

  @Test
  void takesObjectsAndArraysOnlyWhenAskedForJson() throws IOException {
    String json = "{\"a\": [1, {\"b\": \"/\"}]}";

    assertThat(step.run(json).only("failure").attribute("error.code")).isEqualTo("not-scalar");
    assertThat(toAttributes("Return Type: json\na: $.a").run(json).only("matched").attribute("a"))
        .isEqualTo("[1,{\"b\":\"/\"}]");
  }

  @Test
  void failsAnErrorDocumentInsteadOfGivingEmptyValues() throws IOException {
    FlowFile failed =
        toAttributes("Path Not Found Behavior: fail\ncity: $.HeWeather6[0].basic.location")
            .run("{\"HeWeather6\": [{\"status\": \"invalid key\"}]}")
            .only("failure");

    assertThat(failed.attributes().toMap())
        .containsEntry("error.code", "path-not-found")
        .containsEntry("error.field", "city")
        .doesNotContainKey("city");
  }

  @Test
  void skipsOrWarnsOfAMissingPath() throws IOException {
    StepTester skipping = toAttributes("Path Not Found Behavior: skip\na: $.a");
    StepTester warning = toAttributes("Path Not Found Behavior: warn\na: $.a");

    assertThat(skipping.run("{}", Map.of("a", "old")).only("matched").attribute("a"))
        .isEqualTo("old");
    assertThat(warning.run("{}", Map.of("a", "old")).only("matched").attribute("a")).isEmpty();
    assertThat(warning.log()).singleElement().asString().contains("WARN", "$.a");
  }

  @Test
  void replacesTheContentByDefault() throws IOException {
    StepTester toContent =
        StepTester.of(
            EvaluateJsonPath.SPEC,
            "destination: $.a\nNull Value Representation: the string 'null'");

    assertThat(toContent.run("{\"a\": {\"b\": 1}}").text("matched")).isEqualTo("{\"b\":1}");
    assertThat(toContent.run("{\"a\": \"x\"}").text("matched")).isEqualTo("x");
    assertThat(toContent.run("{\"a\": null}").text("matched")).isEqualTo("null");
    assertThat(toContent.run("{}").text("unmatched")).isEqualTo("{}");
  }

  @Test
  void refusesSeveralPathsForTheContent() {
    assertThatThrownBy(StepTester.of(EvaluateJsonPath.SPEC, "a: $.a\nb: $.b")::step)
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("flowfile-attribute");
  }

  @Test
  void makesAFlowFileOfEachDocument() throws IOException {
    Outcome outcome =
        step.run(
            "\uFEFF{\"a\": \"北\"}\r\n\r\n{\n\"a\": 2}{\"a\": []} 12 \"s\" true\n3",
            Map.of("filename", "log.json"));

    assertThat(outcome.texts("matched"))
        .containsExactly("{\"a\": \"北\"}", "{\n\"a\": 2}", "12", "\"s\"", "true", "3");
    assertThat(outcome.all("matched").subList(0, 2))
        .extracting(sent -> sent.attribute("filename") + " " + sent.attribute("a"))
        .containsExactly("log-1.json 北", "log-2.json 2");
    assertThat(outcome.all("matched")).map(sent -> sent.attribute("uuid")).doesNotHaveDuplicates();
    assertThat(outcome.text("failure")).isEqualTo("{\"a\": []}");
  }

  @Test
  void cutsDocumentsOutOfContentTooLargeForMemory() throws IOException {
    List<String> documents =
        IntStream.of(10, 3 * Content.MEMORY_LIMIT, 9000, 1)
            .mapToObj(size -> "{\"b\": \"" + "é".repeat(size) + "\", \"a\": " + size + "}")
            .toList();

    Outcome outcome = step.run("\uFEFF" + String.join("\n", documents));

    assertThat(outcome.texts("matched").equals(documents)).isTrue();
  }

  @Test
  void refusesAStringPastTheLimit() throws IOException {
    Outcome outcome =
        toAttributes("Max String Length: 1 KB\na: $.a").run("{\"a\":\"" + "x".repeat(2000) + "\"}");

    assertThat(outcome.only("failure").attribute("error.code")).isEqualTo("too-large");
  }

  private static FlowFile bytes(String text, Charset charset) {
    return FlowFile.of(Content.of(text.getBytes(charset)));
  }
}
