package dev.runnel.processors.format.json;

import dev.runnel.api.FlowFile;
import dev.runnel.api.record.RecordReader;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.DynamicProperties;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.ServiceSpec;
import dev.runnel.processors.format.DateProperties;
import dev.runnel.processors.format.SchemaAccess;
import dev.runnel.records.json.JsonRecords;
import dev.runnel.records.jsonpath.JsonPath;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Predicate;

/** Reads JSON objects as records whose fields are picked out by paths. */
public final class JsonPathReader implements RecordReader {
  private static final SchemaAccess.Offer SCHEMA =
      SchemaAccess.offering(SchemaAccess.Strategy.INFER);

  static final DynamicProperties<JsonPath> PATHS =
      DynamicProperties.like(
              Property.of("field name", "JSONPath", JsonPath::compile)
                  .describedAs("A field, and the path that fills it from each object."))
          .atLeastOne();

  public static final ServiceSpec SPEC =
      ServiceSpec.named("JsonPathReader")
          .summary("Reads JSON objects as records whose fields are picked out by JSONPath.")
          .properties(SCHEMA.properties())
          .properties(JsonSyntax.PROPERTIES)
          .properties(DateProperties.ALL)
          .properties(PATHS)
          .example("city: $.address.city")
          .build(RecordReader.class, JsonPathReader::new);

  private final SchemaAccess schemas;
  private final JsonRecords records;

  private JsonPathReader(Config config) {
    schemas = SCHEMA.access(config);
    records =
        new JsonRecords(
            JsonSyntax.options(config, null),
            DateProperties.conversions(config),
            config.get(PATHS));
  }

  @Override
  public RecordStream open(FlowFile flowFile, Predicate<String> wantedFields) throws IOException {
    Optional<Schema> declared = schemas.declared(flowFile.attributes());
    return declared.isPresent()
        ? records.read(flowFile.content(), declared.get(), wantedFields)
        : records.readInferring(flowFile.content(), wantedFields);
  }
}
