package dev.runnel.processors.table;

import static dev.runnel.api.spec.Option.option;
import static java.util.Objects.requireNonNullElse;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.Secrets;
import dev.runnel.api.record.RecordWriter;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.ProcessorSpec.Trait;
import dev.runnel.api.spec.Property;
import dev.runnel.processors.database.ConnectionPool;
import dev.runnel.processors.database.SqlCommand;
import dev.runnel.processors.database.SqlFaults;
import dev.runnel.processors.table.catalog.Dialect;
import dev.runnel.processors.table.read.Fragments;
import dev.runnel.processors.table.read.Query;
import dev.runnel.processors.table.read.ResultRows;
import dev.runnel.processors.table.read.Spool;
import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.statement.SqlTemplate;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs a statement and sends on its results: as Avro, or as ExecuteSQLRecord with any writer. */
public final class ExecuteSQL implements Processor {
  private static final Pattern ONLY_FETCHES =
      Pattern.compile("(?is)(?:[\\s(]|--[^\\n]*+|/\\*.*?\\*/)*+(?:select|with|table|values)\\b");

  static final Relationship SUCCESS = Relationship.of("success", "The rows.");

  static final Property<Optional<Expression>> QUERY =
      Property.expression("SQL Query")
          .alsoNamed("SQL select query")
          .describedAs(
              "The statement, whose expressions are bound as parameters. If it is left out, the content is run.")
          .optional();

  static final Property<Optional<String>> BEFORE =
      Property.text("SQL Pre-Query")
          .alsoNamed("sql-pre-query")
          .describedAs("Statements to run first on the same connection, with semicolons between.")
          .optional();

  static final Property<Optional<String>> AFTER =
      Property.text("SQL Post-Query")
          .alsoNamed("sql-post-query")
          .describedAs("Statements to run after the rows have been read.")
          .optional();

  static final Property<Boolean> AUTO_COMMIT =
      Property.flag("Set Auto Commit")
          .alsoNamed("esql-auto-commit")
          .describedAs(
              "Whether each statement commits by itself. If not, they are one transaction.")
          .withDefault("true");

  static final Property<Boolean> KEEP_CONTENT =
      Property.choice("Content Output Strategy", option("Empty", false), option("Original", true))
          .describedAs(
              "The content after a statement that gives no result: no records, or the input's.")
          .withDefault("Empty");

  static final Property<String> COMPRESSION =
      Property.choice(
              "Compression Format",
              option("NONE", "NONE"),
              option("DEFLATE", "DEFLATE"),
              option("SNAPPY", "SNAPPY"),
              option("BZIP2", "BZIP2"))
          .alsoNamed("compression-format")
          .describedAs("How the Avro file's blocks are compressed.")
          .withDefault("NONE");

  public static final ProcessorSpec SPEC =
      described("ExecuteSQL")
          .summary("Runs an SQL statement, and writes its rows as Avro.")
          .properties(COMPRESSION, KEEP_CONTENT)
          .example("Database Connection Pooling Service: db\nSQL Query: SELECT * FROM orders")
          .build(
              config -> new ExecuteSQL(config, ResultFormat.avro(config, config.get(COMPRESSION))));

  public static final ProcessorSpec RECORD_SPEC =
      described("ExecuteSQLRecord")
          .summary("Runs an SQL statement, and writes its rows with a record writer.")
          .properties(ResultFormat.WRITER)
          .example(
              """
              Database Connection Pooling Service: db
              SQL Query: SELECT * FROM orders WHERE customer = '${customer}'
              Record Writer: json""")
          .build(config -> new ExecuteSQL(config, config.get(ResultFormat.WRITER)));

  private final ConnectionPool pool;
  private final Optional<SqlTemplate> template;
  private final Script before;
  private final Script after;
  private final boolean autoCommit;
  private final boolean keepsContent;
  private final ResultFormat format;
  private final Clock clock;
  private final Secrets secrets;

  private ExecuteSQL(Config config, RecordWriter writer) {
    pool = config.get(DatabaseProperties.POOL);
    template = config.get(QUERY).map(query -> SqlCommand.template(config, QUERY, query));
    before = Script.compile(config, BEFORE);
    after = Script.compile(config, AFTER);
    autoCommit = config.get(AUTO_COMMIT);
    keepsContent = config.get(KEEP_CONTENT);
    format = new ResultFormat(config, writer);
    clock = config.clock();
    secrets = config.host().secrets();
  }

  private static ProcessorSpec.Builder described(String name) {
    return ProcessorSpec.named(name)
        .properties(DatabaseProperties.POOL, QUERY, BEFORE, AFTER, AUTO_COMMIT)
        .properties(ResultFormat.PROPERTIES)
        .relationships(SUCCESS, Relationship.FAILURE)
        .traits(Trait.SCHEDULABLE, Trait.EXTERNAL)
        .runsContentAsSqlUnless(QUERY)
        .writes(
            "executesql.row.count", "The number of rows in this FlowFile; also in record.count.")
        .writes("executesql.resultset.index", "Which of the statement's results it is, from 0.")
        .writes("executesql.query.executiontime", "Milliseconds until the database answered.")
        .writes("executesql.query.fetchtime", "Milliseconds spent on fetching these rows.")
        .writes("executesql.query.duration", "The sum of the two.")
        .writes("executesql.error.message", "On failure, the cause.")
        .writes("input.flowfile.uuid", "The input's uuid.")
        .writes("fragment.identifier", "Shared by the FlowFiles of a result that is cut up.")
        .writes("fragment.index", "Its place among them, from 0.")
        .writes("fragment.count", "How many they are.")
        .writes("mime.type", "The format.");
  }

  @Override
  public void process(FlowFile input, Output output) throws IOException {
    try (Spool spool = format.spool(input.attributes())) {
      try {
        new Execution(input, output, spool).run();
      } catch (BadDataException fault) {
        output.reject(
            Relationship.FAILURE,
            input.withAttribute("executesql.error.message", secrets.redact(fault.getMessage())),
            fault);
        return;
      }
      spool.release();
    }
  }

  /** One run of the statement. */
  private final class Execution {
    private final FlowFile input;
    private final Output output;
    private final Spool spool;
    private long executionMillis;
    private int results;

    Execution(FlowFile input, Output output, Spool spool) {
      this.input = input;
      this.output = output;
      this.spool = spool;
    }

    void run() throws IOException {
      SqlCommand command =
          template.isPresent() ? SqlCommand.of(template.get(), input) : SqlCommand.ofContent(input);
      try (Connection connection = pool.borrow()) {
        Query query = format.query(connection, input.attributes());
        connection.setAutoCommit(autoCommit);
        before.run(query, input);
        // PostgreSQL streams only inside a transaction, where VACUUM and its kin may not run.
        boolean forStreaming =
            autoCommit
                && query.dialect() == Dialect.POSTGRESQL
                && ONLY_FETCHES.matcher(command.sql()).lookingAt();
        connection.setAutoCommit(autoCommit && !forStreaming);
        fetch(query, command);
        // Turning auto-commit on again commits.
        connection.setAutoCommit(autoCommit);
        after.run(query, input);
        if (!autoCommit) {
          connection.commit();
        }
      } catch (SQLException e) {
        throw SqlFaults.translate(e);
      }
    }

    private void fetch(Query query, SqlCommand command) throws SQLException, IOException {
      long start = clock.millis();
      try (Statement statement = query.execute(command)) {
        executionMillis = clock.millis() - start;
        ResultSet result = statement.getResultSet();
        while (result != null || statement.getUpdateCount() != -1) {
          if (result != null) {
            spool(format.rows(result, query.dialect(), input.attributes()));
            results++;
          }
          result = statement.getMoreResults() ? statement.getResultSet() : null;
        }
      }
      if (results == 0) {
        spoolNoResult();
      }
    }

    private void spool(ResultRows rows) throws IOException {
      Fragments fragments = format.fragments(rows.schema(), input.attributes());
      do {
        long start = clock.millis();
        hold(fragments, fragments.write(rows, _ -> {}, spool), clock.millis() - start);
      } while (rows.upcoming() != null);
    }

    private void spoolNoResult() throws IOException {
      if (keepsContent) {
        spool.hold(
            (_, _) -> output.send(SUCCESS, input.withAttribute("executesql.row.count", "0")));
      } else {
        Schema none = Schema.of(List.of());
        Fragments fragments = format.fragments(none, input.attributes());
        hold(fragments, fragments.write(RecordStream.of(none, List.of()), spool), 0);
      }
    }

    private void hold(Fragments fragments, Fragments.Fragment fragment, long fetchMillis)
        throws IOException {
      int resultIndex = results;
      spool.hold(
          (content, whole) -> {
            FlowFile child = input.child(content);
            Attributes attributes =
                fragments
                    .describe(fragment, whole, child.attributes())
                    .put("executesql.row.count", Long.toString(fragment.rows()))
                    .put("executesql.resultset.index", Integer.toString(resultIndex))
                    .put("executesql.query.executiontime", Long.toString(executionMillis))
                    .put("executesql.query.fetchtime", Long.toString(fetchMillis))
                    .put("executesql.query.duration", Long.toString(executionMillis + fetchMillis))
                    .put(
                        "input.flowfile.uuid",
                        requireNonNullElse(input.attribute(Attributes.UUID), ""))
                    .build();
            output.send(SUCCESS, child.withAttributes(attributes));
          });
    }
  }
}
