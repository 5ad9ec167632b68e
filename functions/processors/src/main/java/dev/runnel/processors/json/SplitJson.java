package dev.runnel.processors.json;

import static dev.runnel.api.Relationship.FAILURE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.content.ContentBuilder;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import dev.runnel.records.jsonpath.Json;
import dev.runnel.records.jsonpath.JsonElements;
import dev.runnel.records.jsonpath.JsonPath;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Objects;
import java.util.UUID;

/** Makes a FlowFile of each element of a JSON array. */
public final class SplitJson implements Processor {
  private static final Relationship SPLIT = Relationship.of("split", "One element.");
  private static final Relationship ORIGINAL =
      Relationship.of("original", "The input, after its elements.");

  private static final Property<JsonPath> PATH =
      Property.of("JsonPath Expression", "JSONPath", JsonPath::compile)
          .describedAs("Selects the array, or the values to make FlowFiles of.");

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("SplitJson")
          .summary("Makes a FlowFile of each element of a JSON array.")
          .properties(PATH, JsonContent.NULL_TEXT, JsonContent.LONGEST_STRING)
          .relationships(SPLIT, ORIGINAL, FAILURE)
          .forwardsContentTo(ORIGINAL)
          .writes("fragment.identifier", "The same for all elements of one input.")
          .writes("fragment.index", "The element's position, from 0.")
          .writes("fragment.count", "How many elements there are.")
          .writes("segment.original.filename", "The input's filename.")
          .example("JsonPath Expression: $.orders")
          .build(SplitJson::new);

  private final JsonElements elements;
  private final JsonContent json;

  private SplitJson(Config config) {
    elements = new JsonElements(config.get(PATH));
    json = new JsonContent(config);
  }

  @Override
  public void process(FlowFile input, Output output) throws IOException {
    // The elements wait, on disk if need be, until they are counted and the input is found sound.
    try (ContentBuilder waiting = new ContentBuilder()) {
      long count = json.read(input.content(), new Spool(waiting)::fill);
      FlowFile original =
          input.withAttributes(
              input.attributes().toBuilder()
                  .put("fragment.identifier", UUID.randomUUID().toString())
                  .put("fragment.count", Long.toString(count))
                  .build());
      FlowFile parent =
          original.withAttribute(
              "segment.original.filename",
              Objects.requireNonNullElse(input.attribute(Attributes.FILENAME), ""));
      try (DataInputStream in =
          new DataInputStream(new BufferedInputStream(waiting.build().open()))) {
        for (long index = 0; index < count; index++) {
          FlowFile split = parent.child(Documents.take(in, in.readInt()));
          output.send(SPLIT, split.withAttribute("fragment.index", Long.toString(index)));
        }
      }
      output.send(ORIGINAL, original);
    }
  }

  /** Writes each element after its length. */
  private final class Spool {
    private final DataOutputStream out;
    private long count;

    Spool(ContentBuilder waiting) {
      out = new DataOutputStream(waiting);
    }

    long fill(JsonParser parser) throws IOException {
      Json.start(parser);
      do {
        elements.read(parser, this::add);
      } while (parser.nextToken() != null);
      return count;
    }

    private void add(JsonNode element) throws IOException {
      byte[] bytes = json.text(element).getBytes(UTF_8);
      out.writeInt(bytes.length);
      out.write(bytes);
      count++;
    }
  }
}
