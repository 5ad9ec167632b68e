package dev.runnel.processors.format.json;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.FlowFile;
import dev.runnel.api.record.RecordReader;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.ServiceSpec;
import dev.runnel.processors.format.DateProperties;
import dev.runnel.processors.format.SchemaAccess;
import dev.runnel.records.BadDataException;
import dev.runnel.records.json.JsonRecords;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads JSON objects as records. */
public final class JsonTreeReader implements RecordReader {
  private static final SchemaAccess.Offer SCHEMA =
      SchemaAccess.offering(SchemaAccess.Strategy.INFER);

  static final Property<Boolean> STARTS_NESTED =
      Property.choice(
              "Starting Field Strategy",
              option("Root Node", false, "ROOT_NODE"),
              option("Nested Field", true, "NESTED_FIELD"))
          .alsoNamed("starting-field-strategy")
          .describedAs(
              "Whether the documents are the records, or hold them in a field. Naming a field is"
                  + " enough to choose the second.")
          .withDefault("Root Node");

  static final Property<Optional<String>> STARTING_FIELD =
      Property.text("Starting Field Name")
          .alsoNamed("starting-field-name")
          .describedAs("The field that holds the records: in each document, the first so named.")
          .optional();

  static final Property<Boolean> DESCRIBES_WHOLE =
      Property.choice(
              "Schema Application Strategy",
              option("Whole JSON", true, "WHOLE_JSON"),
              option("Selected Part", false, "SELECTED_PART"))
          .alsoNamed("schema-application-strategy")
          .describedAs("Whether a given schema describes the documents, or the nested records.")
          .withDefault("Selected Part");

  public static final ServiceSpec SPEC =
      ServiceSpec.named("JsonTreeReader")
          .summary("Reads JSON objects, one after another or in an array.")
          .properties(SCHEMA.properties())
          .properties(STARTS_NESTED, STARTING_FIELD, DESCRIBES_WHOLE)
          .properties(JsonSyntax.PROPERTIES)
          .properties(DateProperties.ALL)
          .example("Timestamp Format: yyyy-MM-dd HH:mm:ss")
          .build(RecordReader.class, JsonTreeReader::new);

  private final SchemaAccess schemas;
  private final JsonRecords records;
  private final @Nullable String fieldOfSchema;

  private JsonTreeReader(Config config) {
    schemas = SCHEMA.access(config);
    String startingField = startingField(config);
    fieldOfSchema = config.get(DESCRIBES_WHOLE) ? startingField : null;
    records =
        new JsonRecords(
            JsonSyntax.options(config, startingField),
            DateProperties.conversions(config),
            Map.of());
  }

  private static @Nullable String startingField(Config config) {
    Optional<String> name = config.get(STARTING_FIELD);
    if (config.get(STARTS_NESTED) && name.isEmpty()) {
      throw new ConfigException(
          STARTS_NESTED, "the nested field has no name; set \"Starting Field Name\"");
    }
    return config.get(STARTS_NESTED) || !config.isSet(STARTS_NESTED) ? name.orElse(null) : null;
  }

  @Override
  public RecordStream open(FlowFile flowFile, Predicate<String> wantedFields) throws IOException {
    Optional<Schema> declared = schemas.declared(flowFile.attributes());
    if (declared.isEmpty()) {
      return records.readInferring(flowFile.content(), wantedFields);
    }
    Schema schema = fieldOfSchema == null ? declared.get() : nested(declared.get(), fieldOfSchema);
    return records.read(flowFile.content(), schema, wantedFields);
  }

  /** The schema of the records in the shallowest field of that name. */
  private static Schema nested(Schema whole, String name) {
    Queue<Schema> pending = new ArrayDeque<>(List.of(whole));
    while (!pending.isEmpty()) {
      for (Field field : pending.remove().fields()) {
        DataType type = field.type();
        while (type instanceof DataType.ArrayOf(DataType element)) {
          type = element;
        }
        if (type instanceof DataType.RecordOf(Schema inner)) {
          if (field.name().equals(name)) {
            return inner;
          }
          pending.add(inner);
        }
      }
    }
    throw new BadDataException(
        "unknown-schema",
        "the schema has no field of records named "
            + BadDataException.quote(name)
            + "; add it, or set \"Schema Application Strategy\" to Selected Part");
  }
}
