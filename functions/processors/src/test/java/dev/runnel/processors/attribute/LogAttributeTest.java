package dev.runnel.processors.attribute;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.api.testing.StepTester;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LogAttributeTest {
  private static StepTester step(String properties) {
    return StepTester.of(LogAttribute.SPEC, properties);
  }

  @Test
  void logsTheChosenAttributesAndTheContentWithoutSecretsOrLineBreaks() throws IOException {
    StepTester step =
        step("""
            Attributes to Log by Regular Expression: '[a-c]'
            Attributes to Ignore: c
            Log Payload: true
            """)
            .secret("hunter2");

    step.run("x\nhunter2", Map.of("a", "1\r\n2", "b", "http://h/?key=k", "c", "3"));

    assertThat(step.log())
        .containsExactly(
            "INFO FlowFile (9 bytes)\n  a='1\\r\\n2'\n  b='http://h/?key=****'\n  content: x\\n****");
  }

  @Test
  void leavesOutContentThatIsTooLargeToLog() throws IOException {
    StepTester step =
        step(
            """
            Attributes to Log: path
            Log Payload: true
            Log FlowFile Properties: false
            Output Format: Single Line
            Log prefix: seen
            Log Level: debug
            """);

    step.run("x".repeat(2 << 20)).only("success");

    assertThat(step.log())
        .containsExactly("DEBUG seen path='./' content: not shown, since it is larger than 1 MB");
  }
}
