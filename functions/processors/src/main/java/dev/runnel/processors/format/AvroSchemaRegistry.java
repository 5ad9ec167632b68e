package dev.runnel.processors.format;

import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.DynamicProperties;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.ServiceSpec;
import dev.runnel.records.BadDataException;
import dev.runnel.records.Suggestions;
import dev.runnel.records.avro.AvroSchemas;
import dev.runnel.records.schema.Schema;
import java.util.LinkedHashMap;
import java.util.Map;

/** Schemas that are written out in the flow, each under a name. */
public final class AvroSchemaRegistry implements SchemaRegistry {
  static final DynamicProperties<Schema> SCHEMAS =
      DynamicProperties.like(
          Property.of("schema name", "Avro schema", AvroSchemas::parse)
              .describedAs("A name that readers and writers can ask for, and its schema."));

  public static final ServiceSpec SPEC =
      ServiceSpec.named("AvroSchemaRegistry")
          .summary("Holds Avro schemas by name.")
          .properties(
              Property.withoutEffect("Validate Field Names", "avro-reg-validated-field-names"),
              SCHEMAS)
          .example(
              """
              person: '{"type": "record", "name": "Person", "fields": [{"name": "id", "type": "int"}]}'\
              """)
          .build(SchemaRegistry.class, AvroSchemaRegistry::new);

  private final Map<String, Schema> schemas = new LinkedHashMap<>();

  private AvroSchemaRegistry(Config config) {
    config.get(SCHEMAS).forEach((name, schema) -> schemas.put(name, schema.registeredAs(name)));
  }

  @Override
  public Schema schema(String name) {
    Schema schema = schemas.get(name);
    if (schema == null) {
      throw new BadDataException(
          "unknown-schema",
          "the registry has no schema named "
              + BadDataException.quote(name)
              + "; "
              + Suggestions.advice(name, schemas.keySet()));
    }
    return schema;
  }
}
