package dev.runnel.processors.format;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.Attributes;
import dev.runnel.api.record.RecordWriter;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.ServiceSpec;
import dev.runnel.records.Memo;
import dev.runnel.records.avro.AvroEncoder;
import dev.runnel.records.avro.AvroLayout;
import dev.runnel.records.avro.AvroSchemas;
import dev.runnel.records.avro.BlockCodec;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.RecordEncoder;
import dev.runnel.records.value.Conversions;
import dev.runnel.records.value.RowConverter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes Avro container files or, where the schema goes another way, bare records. */
public final class AvroRecordSetWriter implements RecordWriter {
  static final Property<SchemaWriting.Strategy> STRATEGY =
      SchemaWriting.strategies(
          List.of(option("Embed Avro Schema", SchemaWriting.Strategy.EMBED, "avro-embedded")));

  static final Property<BlockCodec> COMPRESSION =
      Property.choice(
              "Compression Format",
              option("NONE", BlockCodec.NULL),
              option("DEFLATE", BlockCodec.DEFLATE),
              option("SNAPPY", BlockCodec.SNAPPY),
              option("BZIP2", BlockCodec.BZIP2))
          .alsoNamed("compression-format")
          .describedAs("How blocks are compressed. Only a file with its schema embedded has any.")
          .withDefault("NONE");

  public static final ServiceSpec SPEC =
      ServiceSpec.named("AvroRecordSetWriter")
          .summary("Writes Avro: a file that holds its schema, or bare records.")
          .properties(SchemaWriting.properties(STRATEGY))
          .properties(
              COMPRESSION,
              Property.withoutEffect("Cache Size", "cache-size"),
              Property.withoutEffect("Encoder Pool Size", "encoder-pool-size"))
          .example("Compression Format: SNAPPY")
          .build(RecordWriter.class, AvroRecordSetWriter::new);

  private record Plan(
      AvroLayout layout, UnaryOperator<Batch> conform, Map<String, String> attributes) {}

  private final Conversions conversions;
  private final SchemaWriting schemas;
  private final @Nullable BlockCodec codec;
  private final Memo<SchemaWriting.Route, Plan> plans = new Memo<>(this::plan);

  private AvroRecordSetWriter(Config config) {
    conversions = Conversions.in(config.zone());
    schemas = new SchemaWriting(config, conversions, STRATEGY);
    codec = config.get(STRATEGY) == SchemaWriting.Strategy.EMBED ? config.get(COMPRESSION) : null;
  }

  @Override
  public RecordEncoder encoder(Schema schema, Attributes attributes) {
    Plan plan = plans.get(schemas.route(schema, attributes));
    return new AvroEncoder(plan.layout, plan.conform, codec, plan.attributes);
  }

  private Plan plan(SchemaWriting.Route route) {
    AvroLayout layout = AvroLayout.parse(AvroSchemas.toText(route.target()));
    RowConverter toTarget = conversions.rows(route.source(), route.target());
    // Avro cannot say all that our types can, such as a choice of a long and a timestamp.
    RowConverter toAvro = conversions.rows(route.target(), layout.schema());
    Map<String, String> attributes = new HashMap<>(schemas.attributes(route.target()));
    attributes.put(Attributes.MIME_TYPE, "application/avro-binary");
    return new Plan(
        layout, batch -> toAvro.convert(toTarget.convert(batch)), Map.copyOf(attributes));
  }
}
