package dev.runnel.processors.format.csv;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.record.RecordReader;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.ServiceSpec;
import dev.runnel.processors.format.DateProperties;
import dev.runnel.processors.format.SchemaAccess;
import dev.runnel.processors.format.SchemaAccess.Strategy;
import dev.runnel.records.csv.CsvDialect;
import dev.runnel.records.csv.CsvOptions;
import dev.runnel.records.csv.CsvOptions.DecimalMark;
import dev.runnel.records.csv.CsvOptions.FirstRow;
import dev.runnel.records.csv.CsvRecords;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.slice.Slicer;
import dev.runnel.records.stream.RecordStream;
import dev.runnel.records.value.Conversions;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Reads separated values as records. */
public final class CsvReader implements RecordReader {
  private static final SchemaAccess.Offer SCHEMA =
      SchemaAccess.offering(Strategy.INFER, Strategy.HEADER);

  static final Property<Boolean> HAS_HEADER =
      Property.flag("Treat First Line as Header")
          .alsoNamed("Skip Header Line")
          .describedAs(
              "Whether the first row names the columns. Without a given schema, it always does.")
          .withDefault("false");

  static final Property<Boolean> IGNORES_NAMES =
      Property.flag("Ignore CSV Header Column Names")
          .alsoNamed("ignore-csv-header")
          .describedAs("Whether columns fill a given schema's fields in order, not by their names.")
          .withDefault("false");

  static final Property<Boolean> ALLOWS_REPEATS =
      Property.flag("Allow Duplicate Header Names")
          .alsoNamed("csvutils-allow-duplicate-header-names")
          .describedAs("Whether a second column named x is read as x_2, or is bad data.")
          .withDefault("true");

  static final Property<Integer> LINES_TO_SKIP =
      Property.integer("Lines to Skip", 0)
          .describedAs("How many lines, such as a title, stand above the table. Not in NiFi.")
          .withDefault("0");

  static final Property<DecimalMark> DECIMAL_MARK =
      Property.choice(
              "Decimal Separator",
              option("automatic", DecimalMark.AUTOMATIC),
              option(".", DecimalMark.POINT),
              option(",", DecimalMark.COMMA))
          .describedAs(
              "Automatic is a point and, between semicolons, also a comma that cannot be grouping"
                  + " thousands. Not in NiFi.")
          .withDefault("automatic");

  static final Property<String> RECORD_SEPARATOR =
      Property.of("Record Separator", "line break", CsvReader::lineBreak)
          .describedAs("Rows end in \\n, \\r\\n or \\r, whichever of them is given here.")
          .withDefault("\\n");

  public static final ServiceSpec SPEC =
      ServiceSpec.named("CSVReader")
          .summary("Reads values that are separated by commas, tabs or another character.")
          .properties(SCHEMA.properties())
          .properties(HAS_HEADER, IGNORES_NAMES, ALLOWS_REPEATS, LINES_TO_SKIP)
          .properties(DialectProperties.ALL)
          .properties(RECORD_SEPARATOR, DECIMAL_MARK)
          .properties(DateProperties.ALL)
          .properties(
              Property.withoutEffect("CSV Parser", "csv-reader-csv-parser"),
              Property.withoutEffect("Trim double quote", "Trim Double Quote"))
          .example("Null String: NULL")
          .build(RecordReader.class, CsvReader::new);

  private final SchemaAccess schemas;
  private final Conversions conversions;
  private final FirstRow firstRow;
  private final Function<Attributes, CsvOptions> options;

  private CsvReader(Config config) {
    schemas = SCHEMA.access(config);
    conversions = DateProperties.conversions(config);
    FirstRow header = config.get(IGNORES_NAMES) ? FirstRow.IGNORED : FirstRow.NAMES;
    firstRow = config.get(HAS_HEADER) ? header : FirstRow.DATA;
    Function<Attributes, CsvDialect> dialect =
        DialectProperties.compile(config, true, config.get(DialectProperties.TRIM));
    boolean findsSeparator =
        switch (config.get(DialectProperties.FORMAT)) {
          case CUSTOM -> !config.isSet(DialectProperties.SEPARATOR);
          case EXCEL -> true; // Excel's separator depends on the language of the machine.
          default -> false;
        };
    int linesToSkip = config.get(LINES_TO_SKIP);
    boolean allowsRepeats = config.get(ALLOWS_REPEATS);
    DecimalMark mark = config.get(DECIMAL_MARK);
    options =
        dialect.andThen(
            chosen ->
                new CsvOptions(
                    chosen, findsSeparator, linesToSkip, allowsRepeats, mark, Slicer.USUAL_SIZE));
  }

  private static String lineBreak(String text) {
    if (!DialectProperties.withControls(text).matches("\r?\n|\r")) {
      throw new IllegalArgumentException(
          "rows must end in line breaks; replace other endings first, with ReplaceText");
    }
    return text;
  }

  @Override
  public RecordStream open(FlowFile flowFile, Predicate<String> wantedFields) throws IOException {
    CsvRecords records = new CsvRecords(options.apply(flowFile.attributes()), conversions);
    Optional<Schema> declared = schemas.declared(flowFile.attributes());
    if (declared.isPresent()) {
      return records.read(flowFile.content(), declared.get(), firstRow, wantedFields);
    }
    return schemas.strategy() == Strategy.HEADER
        ? records.readAsText(flowFile.content(), wantedFields)
        : records.readInferring(flowFile.content(), wantedFields);
  }
}
