package dev.runnel.processors.attribute;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.api.FlowFile;
import dev.runnel.api.testing.StepTester;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttributesToJSONTest {
  private static StepTester step(String properties) {
    return StepTester.of(AttributesToJSON.SPEC, properties);
  }

  private static final Map<String, String> VALUES = Map.of("a", "京\"\t", "b", "{\"n\": 1.10}");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Attributes List: a, no  | Null Value: false              | {"a":"京\\"\\t","no":""}
          Attributes List: no     | Null Value: true               | {"no":null}
          Attributes List: b      | JSON Handling Strategy: NESTED | {"b":{"n":1.10}}
          Attributes List: b      | JSON Handling Strategy: ESCAPED | {"b":"{\\"n\\": 1.10}"}
          Attributes List: no     | attributes-to-json-regex: pa.* | {"no":"","path":"./"}
          """)
  void writesTheChosenAttributes(String first, String second, String json) throws IOException {
    FlowFile result = step(first + "\n" + second).run("body", VALUES).only("success");

    assertThat(result.attribute("JSONAttributes")).isEqualTo(json);
    assertThat(result.content().text()).isEqualTo("body");
  }

  @Test
  void replacesTheContentWithAllButTheCoreAttributes() throws IOException {
    FlowFile result =
        step("Destination: flowfile-content\nInclude Core Attributes: false\nPretty Print: true")
            .run("body", Map.of("a", "1"))
            .only("success");

    assertThat(result.content().text()).isEqualTo("{\n  \"a\" : \"1\"\n}");
    assertThat(result.attribute("mime.type")).isEqualTo("application/json");
  }

  @Test
  void failsANestedValueThatIsNotJson() throws IOException {
    FlowFile failed =
        step("JSON Handling Strategy: Nested").run("", Map.of("a", "{x}")).only("failure");

    assertThat(failed.attribute("error.field")).isEqualTo("a");
  }
}
