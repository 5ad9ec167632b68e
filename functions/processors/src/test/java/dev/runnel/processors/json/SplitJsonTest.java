package dev.runnel.processors.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitJsonTest {
  private static StepTester splitting(String path) {
    return StepTester.of(SplitJson.SPEC, "JsonPath Expression: " + path);
  }

  @Test
  void sendsEachElementAsAFragment() throws IOException {
    String json = "\uFEFF{\"a\": [\"x\", null, {\"b\": 12345678901234567890}, [1.50]], \"z\": 1}";

    Outcome outcome = splitting("$.a").run(json, Map.of("filename", "in.json"));

    assertThat(outcome.texts("split"))
        .containsExactly("x", "", "{\"b\":12345678901234567890}", "[1.50]");
    assertThat(outcome.all("split").get(2).attributes().toMap())
        .containsEntry("fragment.index", "2")
        .containsEntry("fragment.count", "4")
        .containsEntry("segment.original.filename", "in.json")
        .containsEntry(
            "fragment.identifier", outcome.only("original").attribute("fragment.identifier"));
    assertThat(outcome.text("original")).isEqualTo(json);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          $.*                | [1, 2]                            | 1 2
          $.a.*              | {"a": {"x": 1, "y": 2}}           | 1 2
          $.a[*].b           | {"a": [{"b": 1}, {}, {"b": 2}]}   | 1 2
          $.a[?(@.b > 1)].b  | {"a": [{"b": 1}, {"b": 2}]}       | 2
          $.a                | {"a": [1]} {"a": [2, 3]}          | 1 2 3
          """)
  void splitsWhatThePathSelects(String path, String json, String expected) throws IOException {
    assertThat(splitting(path).run(json).texts("split")).containsExactly(expected.split(" "));
  }

  @Test
  void sendsOnlyTheOriginalForAnEmptyArray() throws IOException {
    Outcome outcome = splitting("$").run("[]");

    assertThat(outcome.relationships()).containsExactly("original");
    assertThat(outcome.only("original").attribute("fragment.count")).isEqualTo("0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"b": [1]}             | path-not-found
          {"a": {"b": 1}}        | not-an-array
          {"a": [1, 2], "b": }   | malformed-json
          {"a": [1], "a": [2]}   | malformed-json
          ''                     | malformed-json
          """)
  void sendsNoElementOfABadInput(String json, String code) throws IOException {
    Outcome outcome = splitting("$.a").run(json);

    assertThat(outcome.relationships()).containsExactly("failure");
    assertThat(outcome.only("failure").attribute("error.code")).isEqualTo(code);
  }

  @Test
  void splitsAnArrayTooLargeForMemory() throws IOException {
    String element = "{\"text\":\"" + "x".repeat(1000) + "\"}";

    Outcome outcome = splitting("$").run("[" + (element + ",").repeat(2999) + element + "]");

    assertThat(outcome.texts("split")).hasSize(3000).containsOnly(element);
  }
}
