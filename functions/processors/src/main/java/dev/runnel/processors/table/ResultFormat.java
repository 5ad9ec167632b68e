package dev.runnel.processors.table;

import dev.runnel.api.Attributes;
import dev.runnel.api.record.RecordWriter;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.Setting;
import dev.runnel.processors.format.AvroRecordSetWriter;
import dev.runnel.processors.table.catalog.Dialect;
import dev.runnel.processors.table.read.Fragments;
import dev.runnel.processors.table.read.Query;
import dev.runnel.processors.table.read.ResultRows;
import dev.runnel.processors.table.read.ResultShape;
import dev.runnel.processors.table.read.Spool;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Schema;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How a step fetches a query's rows, and makes FlowFiles of them. */
final class ResultFormat {
  static final Property<RecordWriter> WRITER =
      Property.service("Record Writer", RecordWriter.class)
          .alsoNamed("esqlrecord-record-writer", "qdbtr-record-writer")
          .describedAs("Writes the rows.");

  static final Property<Evaluated<Integer>> MAX_ROWS =
      Evaluated.count("Max Rows Per Flow File")
          .alsoNamed("Max Rows Per FlowFile", "esql-max-rows", "qdbt-max-rows")
          .describedAs("Cuts a result into FlowFiles of this many rows; 0 keeps it whole.")
          .withDefault("0");

  static final Property<Evaluated<Integer>> OUTPUT_BATCH =
      Evaluated.count("Output Batch Size")
          .alsoNamed("esql-output-batch-size", "qdbt-output-batch-size")
          .describedAs(
              "Sends FlowFiles on as soon as this many are ready, without a fragment.count; 0 waits for the whole result.")
          .withDefault("0");

  static final Property<Evaluated<Integer>> FETCH_SIZE =
      Evaluated.count("Fetch Size")
          .alsoNamed("esql-fetch-size")
          .describedAs("How many rows the driver holds at once; 0 means 1000.")
          .withDefault("0");

  static final Property<Boolean> LOGICAL_TYPES =
      Property.flag("Use Avro Logical Types")
          .alsoNamed("dbf-user-logical-types")
          .describedAs(
              "Whether decimals, dates and times keep their types, instead of becoming text.")
          .withDefault("false");

  static final Property<Evaluated<Integer>> PRECISION =
      Evaluated.count("Default Decimal Precision")
          .alsoNamed("dbf-default-precision")
          .describedAs("With logical types, the digits of a decimal whose column does not say.")
          .withDefault("10");

  static final Property<Evaluated<Integer>> SCALE =
      Evaluated.count("Default Decimal Scale")
          .alsoNamed("dbf-default-scale")
          .describedAs("How many of those digits are after the point.")
          .withDefault("0");

  static final Property<Boolean> NORMALIZE =
      Property.flag("Normalize Table/Column Names")
          .alsoNamed(
              "Normalize Table and Column Names",
              "dbf-normalize",
              "esqlrecord-normalize",
              "qdbtr-normalize")
          .describedAs("Whether characters that Avro forbids in a name become underscores.")
          .withDefault("false");

  static final List<Setting> PROPERTIES =
      List.of(
          MAX_ROWS,
          OUTPUT_BATCH,
          FETCH_SIZE,
          DatabaseProperties.TIMEOUT,
          LOGICAL_TYPES,
          PRECISION,
          SCALE,
          NORMALIZE);

  private final RecordWriter writer;
  private final Evaluated<Integer> maxRows;
  private final Evaluated<Integer> outputBatch;
  private final Evaluated<Integer> fetchSize;
  private final Evaluated<Integer> timeout;
  private final Evaluated<Integer> precision;
  private final Evaluated<Integer> scale;
  private final boolean logicalTypes;
  private final boolean normalize;
  private final ZoneId zone;

  ResultFormat(Config config, RecordWriter writer) {
    this.writer = writer;
    maxRows = config.get(MAX_ROWS);
    outputBatch = config.get(OUTPUT_BATCH);
    fetchSize = config.get(FETCH_SIZE);
    timeout = config.get(DatabaseProperties.TIMEOUT);
    precision = config.get(PRECISION);
    scale = config.get(SCALE);
    logicalTypes = config.get(LOGICAL_TYPES);
    normalize = config.get(NORMALIZE);
    zone = config.zone();
  }

  /** The writer of the steps that know only Avro. */
  static RecordWriter avro(Config config, String compression) {
    Config own =
        Config.parse(
            AvroRecordSetWriter.SPEC,
            Map.of("Compression Format", Optional.of(compression)),
            config.host(),
            mistake -> {
              throw mistake;
            });
    return (RecordWriter) AvroRecordSetWriter.SPEC.create(own);
  }

  Query query(Connection connection, Attributes attributes) throws SQLException {
    return new Query(
        connection, new Query.Limits(timeout.of(attributes), fetchSize.of(attributes)), zone);
  }

  Spool spool(Attributes attributes) {
    return new Spool(outputBatch.of(attributes));
  }

  ResultRows rows(ResultSet result, Dialect dialect, Attributes attributes) throws SQLException {
    int places = scale.of(attributes);
    DataType.Decimal unsized =
        new DataType.Decimal(Math.max(precision.of(attributes), Math.max(places, 1)), places);
    return new ResultRows(result, dialect, new ResultShape(logicalTypes, unsized, normalize, zone));
  }

  Fragments fragments(Schema schema, Attributes attributes) throws IOException {
    return new Fragments(writer.encoder(schema, attributes), maxRows(attributes));
  }

  int maxRows(Attributes attributes) {
    return maxRows.of(attributes);
  }
}
