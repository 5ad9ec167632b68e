package dev.runnel.processors.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.api.FlowFile;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.ServiceSpec;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import java.io.IOException;
import java.util.Map;
import java.util.StringJoiner;

/** ConvertRecord between two services, for the tests of the text formats. */
public final class TextConversion {
  private final StepTester step;

  public TextConversion(
      ServiceSpec reader, String readerProperties, ServiceSpec writer, String writerProperties) {
    step =
        StepTester.of(ConvertRecord.SPEC, "{Record Reader: in, Record Writer: out}")
            .service("in", reader, readerProperties)
            .service("out", writer, writerProperties);
  }

  /** The property for a schema of fields like {@code "id int"}; a {@code ?} allows null. */
  public static String schema(String... fields) {
    StringJoiner text =
        new StringJoiner(
            ",", "Schema Text: '{\"type\":\"record\",\"name\":\"R\",\"fields\":[", "]}'\n");
    for (String field : fields) {
      String[] parts = field.replace("?", "").split(" ", 2);
      String type = parts[1].matches("\\w+") ? '"' + parts[1] + '"' : parts[1];
      text.add(
          "{\"name\":\"%s\",\"type\":%s}"
              .formatted(parts[0], field.endsWith("?") ? "[\"null\"," + type + "]" : type));
    }
    return text.toString();
  }

  public Outcome run(byte[] input, Map<String, String> attributes) throws IOException {
    return step.run(FlowFile.of(Content.of(input), attributes));
  }

  public FlowFile converted(String input) throws IOException {
    return step.run(input).only("success");
  }

  public String of(String input) throws IOException {
    return step.run(input).text("success");
  }

  public String faultIn(String input) throws IOException {
    return faultIn(input.getBytes(UTF_8));
  }

  public String faultIn(byte[] input) throws IOException {
    return run(input, Map.of()).only("failure").attribute("error.message");
  }
}
