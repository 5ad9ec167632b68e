package dev.runnel.processors.attribute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.FlowFile;
import dev.runnel.api.content.SqlContent;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GenerateFlowFileTest {
  private static StepTester step(String properties) {
    return StepTester.of(GenerateFlowFile.SPEC, properties);
  }

  @Test
  void sendsABatchOfTheCustomTextWithItsAttributes() throws IOException {
    Outcome outcome =
        step("Custom Text: ${city}!\ncity: 北京\nBatch Size: 2\nMime Type: text/plain").poll();

    assertThat(outcome.texts("success")).containsExactly("北京!", "北京!");
    assertThat(outcome.all("success"))
        .extracting(made -> made.attribute("uuid"))
        .doesNotHaveDuplicates();
    assertThat(outcome.all("success").getFirst().attributes().toMap())
        .containsEntry("city", "北京")
        .containsEntry("mime.type", "text/plain");
  }

  @ParameterizedTest
  @CsvSource({"false, 1", "true, 3"})
  void makesRandomTextOfTheGivenSize(boolean unique, int different) throws IOException {
    List<String> texts =
        step("File Size: 100 KB\nBatch Size: 3\nUnique FlowFiles: " + unique)
            .poll()
            .texts("success");

    assertThat(Set.copyOf(texts))
        .hasSize(different)
        .allMatch(text -> text.matches("[ -~]{102400}"));
  }

  @Test
  void sendsOneEmptyFlowFileByDefault() throws IOException {
    assertThat(step("").poll().text("success")).isEmpty();
  }

  @Test
  void bindsCustomTextThatIsRunAsSql() throws IOException {
    FlowFile made =
        step("Custom Text: CALL p('${city}')\ncity: Xi'an").feedingSql().poll().only("success");

    FlowFile bound = ((SqlContent) made.content()).bind(made);

    assertThat(bound.content().text()).isEqualTo("CALL p(?)");
    assertThat(bound.attribute("sql.args.1.value")).isEqualTo("Xi'an");
  }

  @Test
  void refusesCustomTextThatWouldBeIgnored() {
    assertThatThrownBy(step("Custom Text: a\nUnique FlowFiles: true")::step)
        .isInstanceOf(ConfigException.class);
  }
}
