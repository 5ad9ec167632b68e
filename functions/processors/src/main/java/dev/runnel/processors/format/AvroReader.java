package dev.runnel.processors.format;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.content.Content;
import dev.runnel.api.record.RecordContent;
import dev.runnel.api.record.RecordReader;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.ServiceSpec;
import dev.runnel.records.avro.AvroDecoder;
import dev.runnel.records.avro.AvroEncoder;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.RecordStream;
import dev.runnel.records.value.Conversions;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads Avro container files, and bare records whose schema it is given. */
public final class AvroReader implements RecordReader {
  private static final SchemaAccess.Offer SCHEMA =
      SchemaAccess.offering(SchemaAccess.Strategy.EMBEDDED);

  public static final ServiceSpec SPEC =
      ServiceSpec.named("AvroReader")
          .summary("Reads Avro: files that hold their schema, or bare records with a given one.")
          .properties(SCHEMA.properties())
          .properties(Property.withoutEffect("Cache Size", "cache-size"))
          .build(
              RecordReader.class,
              config ->
                  new AvroReader(SCHEMA.access(config)::declared, Conversions.in(config.zone())));

  private final Function<Attributes, Optional<Schema>> schemas;
  private final Conversions conversions;
  private final AvroDecoder decoder = new AvroDecoder();

  AvroReader(Function<Attributes, Optional<Schema>> schemas, Conversions conversions) {
    this.schemas = schemas;
    this.conversions = conversions;
  }

  @Override
  public RecordStream open(FlowFile flowFile, Predicate<String> wantedFields) throws IOException {
    Content content = flowFile.content();
    Optional<Schema> declared = schemas.apply(flowFile.attributes());
    if (declared.isEmpty()) {
      return container(content, wantedFields);
    }
    if (unwrittenBy(content) == null && !AvroDecoder.isContainer(content)) {
      return decoder.datums(content, declared.get(), wantedFields);
    }
    RecordStream records = container(content, _ -> true);
    return conversions.rows(records.schema(), declared.get()).convert(records);
  }

  /** The records of a container file, taken directly if the file is not written yet. */
  private RecordStream container(Content content, Predicate<String> wantedFields)
      throws IOException {
    AvroEncoder encoder = unwrittenBy(content);
    return encoder != null
        ? encoder.asRead(((RecordContent) content).records())
        : decoder.container(content, wantedFields);
  }

  private static @Nullable AvroEncoder unwrittenBy(Content content) {
    return content instanceof RecordContent records
            && !records.isWritten()
            && records.encoder() instanceof AvroEncoder encoder
            && encoder.writesContainer()
        ? encoder
        : null;
  }
}
