package dev.runnel.processors.format;

import dev.runnel.api.Attributes;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.Option;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.Setting;
import dev.runnel.records.BadDataException;
import dev.runnel.records.Memo;
import dev.runnel.records.avro.AvroSchemas;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Where a reader or writer gets its schema. A reader declares {@code SchemaAccess.offering(INFER,
 * HEADER)} once, lists its {@code properties()} in the spec, and calls {@code access(config)}. For
 * writers, see {@link SchemaWriting}.
 */
public final class SchemaAccess {
  /** The ways to a schema. Every service has the first two; the others are its own to carry out. */
  public enum Strategy {
    NAME("Use 'Schema Name' Property", "schema-name"),
    TEXT("Use 'Schema Text' Property", "schema-text-property"),
    INHERIT("Inherit Record Schema", "inherit-record-schema"),
    INFER("Infer Schema", "infer-schema"),
    HEADER("Use String Fields From Header", "csv-header-derived"),
    EMBEDDED("Use Embedded Avro Schema", "embedded-avro-schema");

    private final String displayed;
    private final String stored;

    Strategy(String displayed, String stored) {
      this.displayed = displayed;
      this.stored = stored;
    }
  }

  /** The schema properties of one type of service. */
  public record Offer(Property<Strategy> strategy, List<Setting> properties) {
    public SchemaAccess access(Config config) {
      return new SchemaAccess(strategy, config);
    }
  }

  static final Property<Optional<SchemaRegistry>> REGISTRY =
      Property.service("Schema Registry", SchemaRegistry.class)
          .alsoNamed("schema-registry")
          .describedAs("Where Schema Name is looked up.")
          .optional();

  static final Property<Expression> NAME =
      Property.expression("Schema Name")
          .alsoNamed("schema-name")
          .describedAs("The schema's name in the registry.")
          .withDefault("${schema.name}");

  static final Property<Expression> TEXT =
      Property.expression("Schema Text")
          .alsoNamed("schema-text")
          .describedAs("An Avro schema. Typing one here makes it the default strategy.")
          .withDefault("${avro.schema}");

  private final Strategy strategy;
  private final Function<Attributes, Optional<Schema>> declared;

  private SchemaAccess(Property<Strategy> choice, Config config) {
    strategy =
        !config.isSet(choice) && config.isSet(TEXT) && config.get(TEXT).constant().isPresent()
            ? Strategy.TEXT
            : config.get(choice);
    declared =
        switch (strategy) {
          case TEXT -> found(config, TEXT, new Memo<>(AvroSchemas::parse)::get);
          case NAME -> found(config, NAME, registry(config)::schema);
          default -> _ -> Optional.empty();
        };
  }

  /** The properties for a service with these strategies of its own. The first is the default. */
  public static Offer offering(Strategy first, Strategy... others) {
    List<Strategy> all = new ArrayList<>(List.of(first));
    all.addAll(List.of(others));
    all.addAll(List.of(Strategy.NAME, Strategy.TEXT));
    Property<Strategy> choice =
        Property.choice(
                "Schema Access Strategy",
                all.stream()
                    .distinct()
                    .map(way -> Option.option(way.displayed, way, way.stored))
                    .toList())
            .alsoNamed("schema-access-strategy")
            .describedAs("Where the schema comes from.")
            .withDefault(first.displayed);
    List<Setting> properties = new ArrayList<>(List.of(choice, REGISTRY, NAME, TEXT));
    if (all.contains(Strategy.INFER)) {
      properties.add(Property.withoutEffect("Schema Inference Cache", "schema-inference-cache"));
    }
    return new Offer(choice, List.copyOf(properties));
  }

  public Strategy strategy() {
    return strategy;
  }

  /**
   * The schema by name or text; empty under any other strategy. The same name or text gives the
   * same object, as a rule.
   *
   * @throws BadDataException if the attributes lead to no valid schema
   */
  public Optional<Schema> declared(Attributes attributes) {
    return declared.apply(attributes);
  }

  private static SchemaRegistry registry(Config config) {
    return config
        .get(REGISTRY)
        .orElseThrow(
            () ->
                new ConfigException(
                    REGISTRY,
                    "a schema is found by name in a registry; set \"Schema Registry\" to an"
                        + " AvroSchemaRegistry service"));
  }

  private static Function<Attributes, Optional<Schema>> found(
      Config config, Property<Expression> property, Function<String, Schema> finder) {
    Expression expression = config.get(property);
    if (expression.constant().isPresent()) {
      try {
        Optional<Schema> schema = expression.constant().map(finder);
        return _ -> schema;
      } catch (BadDataException fault) {
        throw new ConfigException(property, fault.getMessage());
      }
    }
    return attributes -> {
      String key = expression.evaluate(attributes);
      if (key.isBlank()) {
        throw new BadDataException(
            "unknown-schema",
            "\"%s\" is %s, which is empty for this FlowFile; set that attribute, or the property"
                .formatted(property.name(), expression));
      }
      return Optional.of(finder.apply(key));
    };
  }
}
