package dev.runnel.processors.format.json;

import static dev.runnel.processors.format.TextConversion.schema;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.FlowFile;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.processors.format.TextConversion;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

class JsonRecordSetWriterTest {
  private static final String TWO = "{\"a\":[1,null],\"b\":{\"c\":null}}\n{\"a\":null,\"b\":null}";

  private static TextConversion writing(String properties) {
    return new TextConversion(JsonTreeReader.SPEC, "", JsonRecordSetWriter.SPEC, properties);
  }

  @Test
  void groupsRecordsAsAsked() throws IOException {
    assertThat(writing("Output Grouping: One Line Per Object").of(TWO)).isEqualTo(TWO);
    assertThat(writing("Pretty Print JSON: true").of(TWO))
        .isEqualTo(
            """
            [ {
              "a" : [ 1, null ],
              "b" : {
                "c" : null
              }
            }, {
              "a" : null,
              "b" : null
            } ]""");
    assertThat(writing("Pretty Print JSON: true").of("")).isEqualTo("[ ]");
    assertThatThrownBy(
            () -> writing("{Pretty Print JSON: true, output-grouping: output-oneline}").of(""))
        .isInstanceOf(ConfigException.class);
  }

  @Test
  void joinsTheChunksOfALargeFile() throws IOException {
    String file = "[" + "{\"a\":\"😀\"},".repeat(40_000) + "{\"a\":\"z\"}]";

    assertThat(writing("").of(file)).isEqualTo(file);
  }

  @Test
  void leavesOutNullFieldsButNotNullElements() throws IOException {
    assertThat(writing("Suppress Null Values: Always Suppress").of(TWO))
        .isEqualTo("[{\"a\":[1,null],\"b\":{}},{}]");
  }

  @Test
  void writesTheTypesThatJsonLacks() throws IOException {
    String fields =
        schema(
            "b bytes",
            "d {\"type\":\"bytes\",\"logicalType\":\"decimal\",\"precision\":9,\"scale\":8}",
            "t {\"type\":\"long\",\"logicalType\":\"timestamp-millis\"}");
    String record = "{\"b\":\"hi\",\"d\":1e-8,\"t\":\"1970-01-01T00:00:01Z\"}";

    assertThat(writing(fields).of(record))
        .isEqualTo("[{\"b\":[104,105],\"d\":0.00000001,\"t\":1000}]");
    assertThat(writing(fields + "Allow Scientific Notation: true").of(record)).contains("1E-8");
  }

  @Test
  void compresses() throws IOException {
    FlowFile written = writing("Compression Format: gzip").converted("{\"a\":1}");

    assertThat(written.attribute("mime.type")).isEqualTo("application/gzip");
    try (InputStream in = new GZIPInputStream(written.content().open())) {
      assertThat(new String(in.readAllBytes(), UTF_8)).isEqualTo("[{\"a\":1}]");
    }
  }
}
