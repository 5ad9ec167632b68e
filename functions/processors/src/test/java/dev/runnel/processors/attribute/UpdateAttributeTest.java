package dev.runnel.processors.attribute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.FlowFile;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.testing.StepTester;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpdateAttributeTest {
  private static StepTester step(String properties) {
    return StepTester.of(UpdateAttribute.SPEC, properties);
  }

  @Test
  void evaluatesEveryValueAgainstTheOldAttributes() throws IOException {
    FlowFile updated =
        step("a: ${b}\nb: ${a}\nc: ''").run("", Map.of("a", "1", "b", "2")).only("success");

    assertThat(updated.attributes().toMap())
        .containsAllEntriesOf(Map.of("a", "2", "b", "1", "c", ""));
  }

  @Test
  void deletesOnlyAttributesThatCameInAndNeverTheUuid() throws IOException {
    FlowFile updated =
        step("Delete Attributes Expression: .*\na: new\nb: ${a}\nuuid: mine")
            .run("", Map.of("a", "old"))
            .only("success");

    assertThat(updated.attributes().toMap())
        .containsOnlyKeys("b", "uuid")
        .doesNotContainValue("mine");
  }

  @Test
  void keepsARunningTotalAcrossARestart() throws IOException {
    StepTester step =
        step(
            """
            Store State: Store state locally
            Stateful Variables Initial Value: 100
            total: ${getStateValue('total'):plus(${n})}
            """);
    step.run("", Map.of("n", "1", "state:total", "5000"));
    step.close();

    assertThat(step.run("", Map.of("n", "2")).only("success").attribute("total")).isEqualTo("103");
  }

  @Test
  void namesTheAttributeWhoseValueFails() throws IOException {
    FlowFile failed =
        step("day: ${at:toDate('yyyy-MM-dd')}").run("", Map.of("at", "soon")).only("failure");

    assertThat(failed.attribute("error.field")).isEqualTo("day");
  }

  @ParameterizedTest
  @CsvSource({
    "Store State: Store state locally, Stateful Variables Initial Value",
    "n: ${getStateValue('n')}, Store state locally",
    "Delete Attributes Expression: (a, Unclosed group"
  })
  void explainsAMistakeAtLoad(String properties, String message) {
    assertThatThrownBy(step(properties)::step)
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(message);
  }
}
