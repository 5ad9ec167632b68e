package dev.runnel.processors.format.json;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.Attributes;
import dev.runnel.api.record.RecordWriter;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.ServiceSpec;
import dev.runnel.processors.format.DateProperties;
import dev.runnel.processors.format.SchemaWriting;
import dev.runnel.records.json.JsonEncoder;
import dev.runnel.records.json.JsonStyle;
import dev.runnel.records.json.JsonStyle.Layout;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.RecordEncoder;
import dev.runnel.records.value.Conversions;
import java.util.zip.Deflater;

/** Writes records as JSON objects. */
public final class JsonRecordSetWriter implements RecordWriter {
  static final Property<Layout> GROUPING =
      Property.choice(
              "Output Grouping",
              option("Array", Layout.ARRAY, "output-array"),
              option("One Line Per Object", Layout.LINES, "output-oneline"))
          .alsoNamed("output-grouping")
          .describedAs("Whether the records make one array, or a line each.")
          .withDefault("Array");

  static final Property<Boolean> INDENTS =
      Property.flag("Pretty Print JSON")
          .describedAs("Whether the array is spread over indented lines.")
          .withDefault("false");

  static final Property<Boolean> OMITS_NULLS =
      Property.choice(
              "Suppress Null Values",
              option("Never Suppress", false, "never-suppress"),
              option("Always Suppress", true, "always-suppress"),
              option("Suppress Missing Values", true, "suppress-missing"))
          .alsoNamed("suppress-nulls")
          .describedAs(
              "Whether fields without a value are left out. A record does not tell a missing"
                  + " field from a null one, so the last two choices are the same.")
          .withDefault("Never Suppress");

  static final Property<Boolean> ALLOWS_EXPONENTS =
      Property.flag("Allow Scientific Notation")
          .describedAs("Whether a decimal may be written like 1E+3. A float or double always may.")
          .withDefault("false");

  static final Property<Boolean> COMPRESSES =
      Property.choice("Compression Format", option("none", false), option("gzip", true))
          .alsoNamed("compression-format")
          .describedAs("How the output is compressed.")
          .withDefault("none");

  static final Property<Integer> LEVEL =
      Property.integer("Compression Level", Deflater.NO_COMPRESSION)
          .map(JsonRecordSetWriter::level)
          .alsoNamed("compression-level")
          .describedAs("From 1, the fastest, to 9, the smallest; 0 only wraps the output.")
          .withDefault("1");

  public static final ServiceSpec SPEC =
      ServiceSpec.named("JsonRecordSetWriter")
          .summary("Writes records as a JSON array, or as one object on each line.")
          .properties(SchemaWriting.PROPERTIES)
          .properties(GROUPING, INDENTS, OMITS_NULLS, ALLOWS_EXPONENTS, COMPRESSES, LEVEL)
          .properties(DateProperties.ALL)
          .example("Output Grouping: One Line Per Object")
          .build(RecordWriter.class, JsonRecordSetWriter::new);

  private final Conversions conversions;
  private final SchemaWriting schemas;
  private final JsonStyle style;
  private final boolean compresses;
  private final int level;

  private JsonRecordSetWriter(Config config) {
    conversions = DateProperties.conversions(config);
    schemas = new SchemaWriting(config, conversions);
    if (config.get(INDENTS) && config.get(GROUPING) == Layout.LINES) {
      throw new ConfigException(
          INDENTS, "an indented object does not fit on one line; turn this off, or group as Array");
    }
    style =
        new JsonStyle(
            config.get(INDENTS) ? Layout.INDENTED_ARRAY : config.get(GROUPING),
            config.get(OMITS_NULLS),
            config.get(ALLOWS_EXPONENTS));
    compresses = config.get(COMPRESSES);
    level = config.get(LEVEL);
  }

  private static int level(int typed) {
    if (typed > Deflater.BEST_COMPRESSION) {
      throw new IllegalArgumentException(typed + " is not a level; give one from 0 to 9");
    }
    return typed;
  }

  @Override
  public RecordEncoder encoder(Schema schema, Attributes attributes) {
    RecordEncoder json =
        schemas.encoder(schema, attributes, target -> new JsonEncoder(target, style, conversions));
    return compresses ? new GzipEncoder(json, level) : json;
  }
}
