package dev.runnel.processors.format.csv;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.Attributes;
import dev.runnel.api.record.RecordWriter;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.ServiceSpec;
import dev.runnel.processors.format.DateProperties;
import dev.runnel.processors.format.SchemaWriting;
import dev.runnel.records.csv.CsvEncoder;
import dev.runnel.records.csv.CsvStyle;
import dev.runnel.records.csv.CsvStyle.Quoting;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.RecordEncoder;
import dev.runnel.records.value.Conversions;
import java.util.function.Function;

/** Writes records as separated values. */
public final class CsvRecordSetWriter implements RecordWriter {
  static final Property<Boolean> HAS_HEADER =
      Property.flag("Include Header Line")
          .describedAs("Whether the first row names the columns.")
          .withDefault("true");

  static final Property<Quoting> QUOTING =
      Property.choice(
              "Quote Mode",
              option("Quote All Values", Quoting.ALL, "ALL"),
              option("Quote Minimal", Quoting.CAUTIOUS, "MINIMAL"),
              option("Quote Non-Numeric Values", Quoting.NON_NUMERIC, "NON_NUMERIC"),
              option("Do Not Quote Values", Quoting.NONE, "NONE"))
          .describedAs("Which values are quoted. With none, special characters are escaped.")
          .withDefault("Quote Minimal");

  static final Property<Boolean> LIKE_FAST_CSV =
      Property.choice(
              "CSV Writer",
              option("Apache Commons CSV", false, "commons-csv"),
              option("FastCSV", true, "fast-csv"))
          .alsoNamed("csv-writer")
          .describedAs(
              "Whose habits to follow; the speed is the same. FastCSV never trims, and quotes"
                  + " fewer values.")
          .withDefault("Apache Commons CSV");

  static final Property<String> ROW_ENDING =
      Property.of("Record Separator", "text", CsvRecordSetWriter::rowEnding)
          .describedAs("What ends each row.")
          .withDefault("\\n");

  static final Property<Boolean> TRAILING_SEPARATOR =
      Property.flag("Include Trailing Delimiter")
          .describedAs("Whether a separator follows the last value of a row too.")
          .withDefault("false");

  public static final ServiceSpec SPEC =
      ServiceSpec.named("CSVRecordSetWriter")
          .summary("Writes records as values separated by commas, tabs or another character.")
          .properties(SchemaWriting.PROPERTIES)
          .properties(HAS_HEADER)
          .properties(DialectProperties.ALL)
          .properties(QUOTING, ROW_ENDING, TRAILING_SEPARATOR, LIKE_FAST_CSV)
          .properties(DateProperties.ALL)
          .example("Value Separator: \\t")
          .build(RecordWriter.class, CsvRecordSetWriter::new);

  private final Conversions conversions;
  private final SchemaWriting schemas;
  private final Function<Attributes, CsvStyle> styles;

  private CsvRecordSetWriter(Config config) {
    conversions = DateProperties.conversions(config);
    schemas = new SchemaWriting(config, conversions);
    if (!config.get(DialectProperties.CHARSET).canEncode()) {
      throw new ConfigException(
          DialectProperties.CHARSET, "this character set can only be read; choose another");
    }
    CsvFormat format = config.get(DialectProperties.FORMAT);
    boolean custom = format == CsvFormat.CUSTOM;
    boolean likeFastCsv = config.get(LIKE_FAST_CSV);
    Quoting asked = custom ? config.get(QUOTING) : Quoting.CAUTIOUS;
    Quoting quoting = likeFastCsv && asked == Quoting.CAUTIOUS ? Quoting.SPARING : asked;
    String rowEnding = custom ? config.get(ROW_ENDING) : format.rowEnding();
    boolean hasHeader = config.get(HAS_HEADER);
    boolean trailing = custom && config.get(TRAILING_SEPARATOR);
    styles =
        DialectProperties.compile(config, false, config.get(DialectProperties.TRIM) && !likeFastCsv)
            .andThen(dialect -> new CsvStyle(dialect, quoting, rowEnding, hasHeader, trailing));
  }

  private static String rowEnding(String text) {
    if (text.isEmpty()) {
      throw new IllegalArgumentException("rows need an ending; give one such as \\n");
    }
    return DialectProperties.withControls(text);
  }

  @Override
  public RecordEncoder encoder(Schema schema, Attributes attributes) {
    CsvStyle style = styles.apply(attributes);
    return schemas.encoder(
        schema, attributes, target -> new CsvEncoder(target, style, conversions));
  }
}
