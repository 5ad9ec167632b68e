package dev.runnel.processors.format;

import static dev.runnel.api.spec.Option.option;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.record.RecordContent;
import dev.runnel.api.record.RecordReader;
import dev.runnel.api.record.RecordWriter;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import dev.runnel.records.avro.AvroSchemas;
import dev.runnel.records.json.JsonEncoder;
import dev.runnel.records.json.JsonStyle;
import dev.runnel.records.json.JsonStyle.Layout;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.RecordEncoder;
import dev.runnel.records.value.Conversions;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** NiFi 1's way from Avro to JSON, which needs no services. */
public final class ConvertAvroToJson implements Processor {
  static final Relationship SUCCESS = Relationship.of("success", "The records as JSON.");

  static final Property<Layout> CONTAINER =
      Property.choice(
              "JSON container options", option("array", Layout.ARRAY), option("none", Layout.LINES))
          .describedAs("Whether several records make an array, or a line each.")
          .withDefault("array");

  static final Property<Boolean> WRAP_SINGLE =
      Property.flag("Wrap Single Record")
          .describedAs("Whether one record, or none, makes an array too, rather than an object.")
          .withDefault("false");

  static final Property<Optional<Schema>> SCHEMA =
      Property.of("Avro schema", "Avro schema", AvroSchemas::parse)
          .describedAs("The schema of bare records.")
          .optional();

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("ConvertAvroToJSON")
          .summary("Converts Avro records to JSON.")
          .properties(CONTAINER, WRAP_SINGLE, SCHEMA)
          .relationships(SUCCESS, Relationship.FAILURE)
          .traits(ProcessorSpec.Trait.STREAMS_RECORDS)
          .writes("record.count", "The number of records.")
          .writes("mime.type", "application/json")
          .example("Wrap Single Record: true")
          .build(ConvertAvroToJson::new);

  private final RecordReader reader;
  private final RecordWriter writer;

  private ConvertAvroToJson(Config config) {
    Conversions conversions = Conversions.in(config.zone());
    Optional<Schema> declared = config.get(SCHEMA);
    JsonStyle style = new JsonStyle(config.get(CONTAINER), false, false);
    boolean alwaysArray = config.get(WRAP_SINGLE) && style.layout() == Layout.ARRAY;
    reader = new AvroReader(_ -> declared, conversions);
    writer =
        (schema, _) -> {
          RecordEncoder json = new JsonEncoder(schema, style, conversions);
          return alwaysArray ? json : new ObjectUnlessSeveral(json);
        };
  }

  @Override
  public void process(FlowFile input, Output output) throws IOException {
    output.send(SUCCESS, RecordContent.replace(input, () -> reader.open(input), writer));
  }

  /** Holds back a first record until it is clear whether others follow. */
  private record ObjectUnlessSeveral(RecordEncoder json) implements RecordEncoder {
    @Override
    public Map<String, String> attributes() {
      return json.attributes();
    }

    @Override
    public Block encode(Batch batch) throws IOException {
      return json.encode(batch);
    }

    @Override
    public Document begin(OutputStream out) {
      return new Document() {
        private Block held = new Block("{}".getBytes(UTF_8), 2, 0);
        private @Nullable Document several;

        @Override
        public void append(Block block) throws IOException {
          if (several == null && held.records() + block.records() > 1) {
            several = json.begin(out);
            several.append(held);
          }
          if (several != null) {
            several.append(block);
          } else if (block.records() == 1) {
            held = block;
          }
        }

        @Override
        public void finish() throws IOException {
          if (several != null) {
            several.finish();
          } else {
            out.write(held.bytes(), 0, held.length());
          }
        }
      };
    }
  }
}
