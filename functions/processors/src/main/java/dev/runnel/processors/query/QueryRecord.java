package dev.runnel.processors.query;

import static dev.runnel.api.Relationship.FAILURE;
import static java.util.Objects.requireNonNull;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.content.Content;
import dev.runnel.api.content.ContentBuilder;
import dev.runnel.api.record.RecordContent;
import dev.runnel.api.record.RecordReader;
import dev.runnel.api.record.RecordWriter;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.DynamicProperties;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.sql.Query;
import dev.runnel.records.sql.SharedScan;
import dev.runnel.records.sql.Table;
import dev.runnel.records.stream.RecordEncoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs SQL over the records of a FlowFile. */
public final class QueryRecord implements Processor {
  private static final String ROUTE = "QueryRecord.Route";

  static final Relationship ORIGINAL =
      Relationship.of("original", "The input, once every query has succeeded.");

  static final Property<RecordReader> READER =
      Property.service("Record Reader", RecordReader.class)
          .alsoNamed("record-reader")
          .describedAs("Reads the table FLOWFILE.");

  static final Property<RecordWriter> WRITER =
      Property.service("Record Writer", RecordWriter.class)
          .alsoNamed("record-writer")
          .describedAs("Writes each result.");

  static final Property<Boolean> SENDS_EMPTY =
      Property.flag("Include Zero Record FlowFiles")
          .alsoNamed("include-zero-record-flowfiles")
          .describedAs("Whether a result with no records is sent.")
          .withDefault("true");

  static final DynamicProperties<Expression> QUERIES =
      DynamicProperties.like(
              Property.expression("relationship")
                  .describedAs(
                      "A query on the table FLOWFILE, whose result goes to this relationship. Expressions in it are bound as parameters."))
          .atLeastOne();

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("QueryRecord")
          .summary("Filters, reshapes, joins and aggregates records with SQL.")
          .properties(
              READER,
              WRITER,
              SENDS_EMPTY,
              Property.withoutEffect("Default Decimal Precision", "dbf-default-precision"),
              Property.withoutEffect("Default Decimal Scale", "dbf-default-scale"),
              Property.withoutEffect("Cache Schema", "cache-schema"),
              QUERIES)
          .relationships(ORIGINAL, FAILURE)
          .routes(config -> config.names(QUERIES).stream().map(Relationship::route).toList())
          .forwardsContentTo(ORIGINAL)
          .traits(ProcessorSpec.Trait.STREAMS_RECORDS)
          .writes(ROUTE, "The name of the query.")
          .writes(RecordContent.RECORD_COUNT, "The number of records in the result.")
          .writes(Attributes.MIME_TYPE, "The writer's format.")
          .example(
              """
              Record Reader: csv
              Record Writer: json
              warm: SELECT city, MAX(degrees) AS highest FROM FLOWFILE WHERE degrees > ${limit} GROUP BY city
              """)
          .build(QueryRecord::new);

  private final RecordReader reader;
  private final RecordWriter writer;
  private final boolean sendsEmpty;
  private final Map<Relationship, QueryTemplate> queries = new LinkedHashMap<>();

  private QueryRecord(Config config) {
    config
        .get(QUERIES)
        .forEach((name, sql) -> queries.put(Relationship.route(name), compile(name, sql, config)));
    reader = config.get(READER);
    writer = config.get(WRITER);
    sendsEmpty = config.get(SENDS_EMPTY);
  }

  private static QueryTemplate compile(String name, Expression sql, Config config) {
    if (name.equals(ORIGINAL.name()) || name.equals(FAILURE.name())) {
      throw new ConfigException(
          name, "\"" + name + "\" is a relationship already; give the query another name");
    }
    try {
      return new QueryTemplate(sql, config.host().allowsRawSql(), config.clock());
    } catch (IllegalArgumentException | BadDataException e) {
      throw new ConfigException(name, String.valueOf(e.getMessage()));
    }
  }

  @Override
  public void process(FlowFile input, Output output) throws IOException {
    Table table = wanted -> reader.open(input, wanted);
    if (queries.size() == 1) {
      runOne(input, table, output);
    } else {
      runSeveral(input, table, output);
    }
    output.send(ORIGINAL, input);
  }

  private void runOne(FlowFile input, Table table, Output output) throws IOException {
    Relationship route = queries.keySet().iterator().next();
    Query query = requireNonNull(queries.get(route)).bind(input.attributes());
    FlowFile child = input.child(Content.empty()).withAttribute(ROUTE, route.name());
    FlowFile result = RecordContent.replace(child, () -> query.open(table), writer);
    if (sendsEmpty || ((RecordContent) result.content()).count() > 0) {
      output.send(route, result);
    }
  }

  /** Every result is written before any is sent, since a later query may fail. */
  private void runSeveral(FlowFile input, Table table, Output output) throws IOException {
    List<Result> results = new ArrayList<>();
    queries.forEach(
        (route, template) ->
            results.add(
                new Result(
                    route,
                    template.bind(input.attributes()),
                    writer,
                    input,
                    new ContentBuilder())));
    try {
      List<SharedScan.Written> written = SharedScan.run(table, results);
      for (int i = 0; i < results.size(); i++) {
        if (sendsEmpty || written.get(i).records() > 0) {
          output.send(results.get(i).route, results.get(i).toFlowFile(written.get(i)));
        }
      }
    } finally {
      for (Result result : results) {
        result.out.close();
      }
    }
  }

  private record Result(
      Relationship route, Query query, RecordWriter writer, FlowFile input, ContentBuilder out)
      implements SharedScan.Target {
    @Override
    public RecordEncoder encoder(Schema schema) throws IOException {
      return writer.encoder(schema, input.attributes().with(ROUTE, route.name()));
    }

    FlowFile toFlowFile(SharedScan.Written written) throws IOException {
      FlowFile child = input.child(out.build());
      return child.withAttributes(
          child.attributes().toBuilder()
              .putAll(written.encoder().attributes())
              .put(RecordContent.RECORD_COUNT, Long.toString(written.records()))
              .put(ROUTE, route.name())
              .build());
    }
  }
}
