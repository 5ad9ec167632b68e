package dev.runnel.processors.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.api.FlowFile;
import dev.runnel.api.content.Content;
import dev.runnel.api.testing.StepTester;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvertAvroToJsonTest {
  private static FlowFile avro(int records) throws IOException {
    GivenRows rows =
        new GivenRows(
            Schema.of(List.of(Field.optional("n", Scalar.INT))),
            IntStream.range(0, records).mapToObj(n -> new Object[] {n}).toList());
    return StepTester.of(ConvertRecord.SPEC, "Record Reader: in\nRecord Writer: out")
        .service("in", rows)
        .service("out", AvroRecordSetWriter.SPEC, "")
        .run("")
        .only("success");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 | ''                           | {}
          1 | ''                           | {"n":0}
          2 | ''                           | [{"n":0},{"n":1}]
          0 | Wrap Single Record: true     | []
          1 | Wrap Single Record: true     | [{"n":0}]
          2 | JSON container options: none | {"n":0}~{"n":1}
          """)
  void wrapsRecordsAsTold(int records, String properties, String json) throws IOException {
    assertThat(StepTester.of(ConvertAvroToJson.SPEC, properties).run(avro(records)).text("success"))
        .isEqualTo(json.replace('~', '\n'));
  }

  @Test
  void readsBareRecordsByTheGivenSchema() throws IOException {
    StepTester step =
        StepTester.of(
            ConvertAvroToJson.SPEC,
            """
            Avro schema: '{"type": "record", "name": "R", "fields": [{"name": "n", "type": "int"}]}'
            """);

    assertThat(step.run(FlowFile.of(Content.of(new byte[] {2, 1}))).text("success"))
        .isEqualTo("[{\"n\":1},{\"n\":-1}]");
  }

  @Test
  void failsOnWhatIsNotAvro() throws IOException {
    FlowFile failed = StepTester.of(ConvertAvroToJson.SPEC, "").run("id,name").only("failure");

    assertThat(failed.attribute("error.code")).isEqualTo("malformed-avro");
    assertThat(failed.content().text()).isEqualTo("id,name");
  }
}
