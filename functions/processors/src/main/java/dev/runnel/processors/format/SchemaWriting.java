package dev.runnel.processors.format;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.Attributes;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.Option;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.Setting;
import dev.runnel.records.BadDataException;
import dev.runnel.records.avro.AvroSchemas;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.RecordEncoder;
import dev.runnel.records.value.Conversions;
import dev.runnel.records.value.RowConverter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What all writers share: which schema they write in, and how they make it known. A writer lists
 * {@link #PROPERTIES} in its spec, and makes its encoders through {@link #encoder}.
 */
public final class SchemaWriting {
  /** How the schema goes with the output. */
  enum Strategy {
    EMBED,
    NONE,
    NAME_ATTRIBUTE,
    TEXT_ATTRIBUTE
  }

  /** From which schema to which. The labels tell apart targets that have the same fields. */
  record Route(Schema source, Schema target, List<Optional<String>> labels) {}

  private static final SchemaAccess.Offer ACCESS =
      SchemaAccess.offering(SchemaAccess.Strategy.INHERIT);
  private static final List<Option<Strategy>> COMMON =
      List.of(
          option("Do Not Write Schema", Strategy.NONE, "no-schema"),
          option("Set 'schema.name' Attribute", Strategy.NAME_ATTRIBUTE, "schema-name"),
          option("Set 'avro.schema' Attribute", Strategy.TEXT_ATTRIBUTE, "full-schema-attribute"));
  private static final Property<Strategy> STRATEGY = strategies(List.of());

  public static final List<Setting> PROPERTIES = properties(STRATEGY);

  private final SchemaAccess access;
  private final Strategy strategy;
  private final Conversions conversions;

  /** The conversions are those that take rows to the writer's own schema, if it has one. */
  public SchemaWriting(Config config, Conversions conversions) {
    this(config, conversions, STRATEGY);
  }

  SchemaWriting(Config config, Conversions conversions, Property<Strategy> choice) {
    this.access = ACCESS.access(config);
    this.strategy = config.get(choice);
    this.conversions = conversions;
  }

  static Property<Strategy> strategies(List<Option<Strategy>> own) {
    List<Option<Strategy>> all = new ArrayList<>(own);
    all.addAll(COMMON);
    return Property.choice("Schema Write Strategy", all)
        .describedAs("How the schema goes with the output.")
        .withDefault(all.getFirst().name());
  }

  static List<Setting> properties(Property<Strategy> choice) {
    List<Setting> all = new ArrayList<>(ACCESS.properties());
    all.add(choice);
    all.add(Property.withoutEffect("Schema Cache", "schema-cache"));
    all.add(Property.withoutEffect("Schema Protocol Version", "schema-protocol-version"));
    return List.copyOf(all);
  }

  /**
   * An encoder for rows of the {@code source} schema. The {@code format} is given the schema to
   * write in, and gets rows that conform to it. With nothing to add, its own encoder is returned.
   */
  public RecordEncoder encoder(
      Schema source, Attributes attributes, Function<Schema, RecordEncoder> format) {
    Schema target = route(source, attributes).target();
    RecordEncoder encoder = format.apply(target);
    if (strategy == Strategy.NONE && target.equals(source)) {
      return encoder;
    }
    Map<String, String> described = new HashMap<>(encoder.attributes());
    described.putAll(attributes(target));
    return new Conforming(encoder, conversions.rows(source, target), described);
  }

  Route route(Schema source, Attributes attributes) {
    Schema target = access.declared(attributes).orElse(source);
    return new Route(
        source, target, List.of(target.name(), target.registeredName(), target.avroText()));
  }

  Map<String, String> attributes(Schema target) {
    return switch (strategy) {
      case EMBED, NONE -> Map.of();
      case NAME_ATTRIBUTE -> Map.of("schema.name", nameOf(target));
      case TEXT_ATTRIBUTE -> Map.of("avro.schema", AvroSchemas.toText(target));
    };
  }

  private static String nameOf(Schema schema) {
    Optional<String> ownName = schema.name().map(name -> name.substring(name.lastIndexOf('.') + 1));
    return schema
        .registeredName()
        .or(() -> ownName)
        .orElseThrow(
            () ->
                new BadDataException(
                    "unknown-schema",
                    "the schema has no name to put in schema.name; give the writer a schema, or"
                        + " change its \"Schema Write Strategy\""));
  }

  private record Conforming(RecordEncoder format, RowConverter rows, Map<String, String> attributes)
      implements RecordEncoder {
    @Override
    public Block encode(Batch batch) throws IOException {
      return format.encode(rows.convert(batch));
    }

    @Override
    public Document begin(OutputStream out) throws IOException {
      return format.begin(out);
    }
  }
}
