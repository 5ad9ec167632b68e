package dev.runnel.processors.attribute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LogMessageTest {
  private static StepTester step(String properties) {
    return StepTester.of(LogMessage.SPEC, properties);
  }

  @Test
  void logsOneLineWhateverTheValue() throws IOException {
    StepTester step =
        step("Log Level: ${level}\nLog prefix: 'got '\nLog message: ${a}").secret("x\ny");

    Outcome outcome =
        step.run("body", Map.of("level", "WARN", "a", "1\nERROR forged\u001b[2J x\ny"));

    assertThat(step.log()).containsExactly("WARN got 1\\nERROR forged\\u001b[2J ****");
    assertThat(outcome.text("success")).isEqualTo("body");
  }

  @Test
  void refusesAnUnknownLevelAtLoad() {
    assertThatThrownBy(step("Log Level: loud")::step).isInstanceOf(ConfigException.class);
  }
}
