package dev.runnel.processors.format;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FreeFormTextRecordSetWriterTest {
  private static final GivenRows VISITS =
      new GivenRows(
          Schema.of(
              List.of(
                  Field.optional("path", Scalar.STRING), Field.optional("at", Scalar.TIMESTAMP))),
          List.of(new Object[] {"/北${at}", Instant.ofEpochMilli(1500)}, new Object[] {null, null}));

  private static Outcome write(String properties) throws IOException {
    return StepTester.of(ConvertRecord.SPEC, "Record Reader: in\nRecord Writer: out")
        .service("in", VISITS)
        .service("out", FreeFormTextRecordSetWriter.SPEC, properties)
        .run("", Map.of("site", "a"));
  }

  @Test
  void aFieldHidesTheAttributeOfItsNameEvenWhenItIsNull() throws IOException {
    Outcome outcome = write("Text: ${site}|${path}|${at}");

    assertThat(outcome.text("success")).isEqualTo("a|/北${at}|1970-01-01 00:00:01.5\na||\n");
    assertThat(outcome.only("success").attribute("mime.type")).isEqualTo("text/plain");
  }

  @Test
  void writesTheCharacterSetOrFails() throws IOException {
    assertThat(write("Text: ${path}\nCharacter Set: UTF-16").only("success").content().bytes())
        .isEqualTo("/北${at}\n\n".getBytes(UTF_16));
    assertThat(write("Text: ${path}\nCharacter Set: US-ASCII").only("failure").attributes().toMap())
        .containsEntry("error.code", "wrong-character-set")
        .containsEntry("error.record", "1");
  }
}
