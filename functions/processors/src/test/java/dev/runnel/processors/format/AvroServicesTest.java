package dev.runnel.processors.format;

import static dev.runnel.records.schema.DataType.Scalar.INT;
import static dev.runnel.records.schema.DataType.Scalar.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.FlowFile;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvroServicesTest {
  private static final String STEP = "Record Reader: in\nRecord Writer: out\n";
  private static final String PERSON =
      """
      '{"type": "record", "name": "Person", "fields": [{"name": "name", "type": "string"}, \
      {"name": "id", "type": "long"}, {"name": "city", "type": "string", "default": "?"}]}'
      """;
  private static final Schema PEOPLE =
      Schema.of(List.of(Field.optional("id", INT), Field.optional("name", STRING)));

  private static StepTester convert(String more) {
    return StepTester.of(ConvertRecord.SPEC, STEP + more)
        .service("registry", AvroSchemaRegistry.SPEC, "person: " + PERSON);
  }

  private static Outcome write(String writer, Object[]... rows) throws IOException {
    return convert("")
        .service("in", new GivenRows(PEOPLE, List.of(rows)))
        .service("out", AvroRecordSetWriter.SPEC, writer)
        .run("", Map.of("which", "person"));
  }

  private static FlowFile written(String writer) throws IOException {
    return write(writer, new Object[] {1, "李"}, new Object[] {2, "Ann"}).only("success");
  }

  private static StepTester reading(String reader, String more) {
    return convert(more)
        .service("in", AvroReader.SPEC, reader)
        .service("out", FreeFormTextRecordSetWriter.SPEC, "Text: ${id} ${name}${city}");
  }

  private static Outcome read(String reader, FlowFile input) throws IOException {
    return reading(reader, "").run(input);
  }

  @ParameterizedTest
  @ValueSource(strings = {"NONE", "DEFLATE", "SNAPPY", "BZIP2"})
  void aFileHoldsItsSchema(String compression) throws IOException {
    FlowFile file = written("Compression Format: " + compression);

    assertThat(file.attributes().toMap())
        .containsEntry("mime.type", "application/avro-binary")
        .containsEntry("record.count", "2");
    assertThat(read("", file).text("success")).isEqualTo("1 李\n2 Ann\n");
  }

  @Test
  void theSchemaOfBareRecordsTravelsAsText() throws IOException {
    FlowFile bare = written("Schema Write Strategy: full-schema-attribute");

    assertThat(bare.content().size()).isEqualTo(14);
    assertThat(read("schema-access-strategy: schema-text-property", bare).text("success"))
        .isEqualTo("1 李\n2 Ann\n");
    assertThat(read("", bare).only("failure").attribute("error.message"))
        .contains("give the reader their schema");
  }

  @Test
  void theSchemaOfBareRecordsTravelsByName() throws IOException {
    String byName = "Schema Access Strategy: schema-name\nSchema Registry: registry\n";

    FlowFile bare = written(byName + "Schema Name: ${which}\nSchema Write Strategy: schema-name");

    assertThat(bare.attribute("schema.name")).isEqualTo("person");
    assertThat(read(byName, bare).text("success")).isEqualTo("1 李?\n2 Ann?\n");
    assertThat(
            read(byName, bare.withAttribute("schema.name", "persn"))
                .only("failure")
                .attribute("error.message"))
        .contains("did you mean \"person\"");
  }

  @Test
  void aFileIsConformedToTheReadersOwnSchema() throws IOException {
    assertThat(read("Schema Text: " + PERSON, written("")).text("success"))
        .isEqualTo("1 李?\n2 Ann?\n");
  }

  @Test
  void aMissingRequiredValueFailsWithItsRecordAndField() throws IOException {
    FlowFile failed =
        write("Schema Text: " + PERSON, new Object[] {1, "a"}, new Object[] {2, null})
            .only("failure");

    assertThat(failed.attributes().toMap())
        .containsEntry("error.record", "2")
        .containsEntry("error.field", "name");
  }

  @Test
  void halfACharacterIsNotWrittenAsAQuestionMark() throws IOException {
    Outcome outcome = write("", new Object[] {1, "why?"}, new Object[] {2, "😀".substring(1)});

    assertThat(outcome.only("failure").attribute("error.record")).isEqualTo("2");
  }

  @Test
  void noRecordsGiveAnOutputUnlessToldOtherwise() throws IOException {
    FlowFile empty = write("").only("success");

    assertThat(read("", empty).only("success").attribute("record.count")).isEqualTo("0");
    assertThat(reading("", "Include Zero Record FlowFiles: false").run(empty).relationships())
        .isEmpty();
  }

  @Test
  void mistakesInTheSchemaAreFoundAtLoad() {
    assertThatThrownBy(() -> reading("Schema Text: '{\"type\": \"record\"}'", "").step())
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("not valid");
    assertThatThrownBy(() -> reading("Schema Access Strategy: schema-name", "").step())
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("Schema Registry");
  }
}
