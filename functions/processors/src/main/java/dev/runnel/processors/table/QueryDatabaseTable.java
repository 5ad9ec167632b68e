package dev.runnel.processors.table;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Relationship;
import dev.runnel.api.Source;
import dev.runnel.api.record.RecordWriter;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.ProcessorSpec.Trait;
import dev.runnel.api.spec.Property;
import dev.runnel.processors.database.ConnectionPool;
import dev.runnel.processors.database.SqlFaults;
import dev.runnel.processors.table.catalog.Column;
import dev.runnel.processors.table.read.Bookmark;
import dev.runnel.processors.table.read.Fragments;
import dev.runnel.processors.table.read.Position;
import dev.runnel.processors.table.read.Progress;
import dev.runnel.processors.table.read.Query;
import dev.runnel.processors.table.read.ResultRows;
import dev.runnel.processors.table.read.Selection;
import dev.runnel.processors.table.read.Spool;
import dev.runnel.processors.table.read.Watermark;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Fetches a table's new rows: as Avro, or as QueryDatabaseTableRecord with any writer. */
public final class QueryDatabaseTable implements Source {
  private static final Attributes NONE = Attributes.none();

  static final Relationship SUCCESS = Relationship.of("success", "The new rows.");

  static final Property<Evaluated<String>> CUSTOM_QUERY =
      Evaluated.text("Custom Query")
          .alsoNamed("db-fetch-sql-query")
          .describedAs("A query to fetch from in place of the table, whose name is then its alias.")
          .withDefault("");

  static final Property<Boolean> SKIP_EXISTING =
      Property.choice(
              "Initial Load Strategy",
              option("Start at Beginning", false),
              option("Start at Current Maximum Values", true))
          .alsoNamed("initial-load-strategy")
          .describedAs("Whether the rows that are there at the first run are fetched.")
          .withDefault("Start at Beginning");

  static final Property<Evaluated<Integer>> MAX_FRAGMENTS =
      Evaluated.count("Maximum Number of Fragments")
          .alsoNamed("qdbt-max-frags")
          .describedAs(
              "Ends a query after about this many FlowFiles, and starts the next from there; 0 is no limit.")
          .withDefault("0");

  static final Property<Optional<Integer>> ISOLATION =
      Property.choice(
              "Transaction Isolation Level",
              option("TRANSACTION_NONE", Connection.TRANSACTION_NONE, "0"),
              option("TRANSACTION_READ_UNCOMMITTED", Connection.TRANSACTION_READ_UNCOMMITTED, "1"),
              option("TRANSACTION_READ_COMMITTED", Connection.TRANSACTION_READ_COMMITTED, "2"),
              option("TRANSACTION_REPEATABLE_READ", Connection.TRANSACTION_REPEATABLE_READ, "4"),
              option("TRANSACTION_SERIALIZABLE", Connection.TRANSACTION_SERIALIZABLE, "8"))
          .alsoNamed("transaction-isolation-level")
          .describedAs("The level to read at, if not the database's default.")
          .optional();

  public static final ProcessorSpec SPEC =
      described("QueryDatabaseTable")
          .summary("Fetches the rows that a table has gained, as Avro.")
          .example(
              "Database Connection Pooling Service: db\nTable Name: orders\nMaximum-value Columns: id")
          .buildSource(config -> new QueryDatabaseTable(config, ResultFormat.avro(config, "NONE")));

  public static final ProcessorSpec RECORD_SPEC =
      described("QueryDatabaseTableRecord")
          .summary(
              "Fetches the rows that a table has gained, and writes them with a record writer.")
          .properties(ResultFormat.WRITER)
          .example(
              """
              Database Connection Pooling Service: db
              Table Name: orders
              Maximum-value Columns: updated_at
              Record Writer: json""")
          .buildSource(config -> new QueryDatabaseTable(config, config.get(ResultFormat.WRITER)));

  private final ConnectionPool pool;
  private final Origin origin;
  private final ResultFormat format;
  private final Evaluated<String> customQuery;
  private final boolean skipsExisting;
  private final long rowsInQuery;
  private final int isolation;

  private QueryDatabaseTable(Config config, RecordWriter writer) {
    pool = config.get(DatabaseProperties.POOL);
    origin = new Origin(config, false);
    format = new ResultFormat(config, writer);
    customQuery = config.get(CUSTOM_QUERY);
    skipsExisting = config.get(SKIP_EXISTING);
    rowsInQuery = (long) config.get(MAX_FRAGMENTS).of(NONE) * format.maxRows(NONE);
    isolation = config.get(ISOLATION).orElse(Connection.TRANSACTION_NONE);
    if (skipsExisting && config.get(Origin.WATERMARK).source().isBlank()) {
      throw new ConfigException(
          SKIP_EXISTING, "there are no maximum values to start at; set \"Maximum-value Columns\"");
    }
  }

  private static ProcessorSpec.Builder described(String name) {
    return ProcessorSpec.named(name)
        .properties(Origin.PROPERTIES)
        .properties(
            CUSTOM_QUERY,
            SKIP_EXISTING,
            MAX_FRAGMENTS,
            ISOLATION,
            Property.withoutEffect("Set Auto Commit"))
        .properties(ResultFormat.PROPERTIES)
        .relationships(SUCCESS)
        .traits(Trait.STATEFUL, Trait.EXTERNAL)
        .writes("tablename", "The table.")
        .writes(
            "querydbtable.row.count", "The number of rows in this FlowFile; also in record.count.")
        .writes("maxvalue.*", "For each maximum-value column, the last value fetched.")
        .writes("fragment.identifier", "Shared by the FlowFiles of a result that is cut up.")
        .writes("fragment.index", "Its place among them, from 0.")
        .writes("fragment.count", "How many they are.")
        .writes("mime.type", "The format.");
  }

  @Override
  public boolean poll(Intake intake) throws IOException {
    try (Spool spool = format.spool(NONE)) {
      boolean more;
      try (Connection connection = pool.borrow()) {
        if (isolation != Connection.TRANSACTION_NONE) {
          connection.setTransactionIsolation(isolation);
        }
        connection.setAutoCommit(false);
        more = new Fetch(format.query(connection, NONE), intake, spool).run();
      } catch (SQLException e) {
        throw SqlFaults.translate(e);
      }
      spool.release();
      return more;
    }
  }

  /** One query for new rows. */
  private final class Fetch {
    private final String table = origin.table(NONE);
    private final Query query;
    private final Intake intake;
    private final Spool spool;
    private final Selection selection;
    private final Watermark watermark;
    private final Bookmark bookmark;

    Fetch(Query query, Intake intake, Spool spool) throws SQLException, IOException {
      this.query = query;
      this.intake = intake;
      this.spool = spool;
      String custom = customQuery.of(NONE).strip().replaceFirst(";$", "");
      selection = origin.selection(custom.isEmpty() ? table : "(" + custom + "\n) " + table, NONE);
      watermark = origin.watermark(query, selection, NONE);
      bookmark = origin.bookmark(watermark, selection, NONE);
    }

    /** Returns whether it stopped short of the newest row. */
    boolean run() throws SQLException, IOException {
      Position from = bookmark.load(origin.initial(NONE));
      if (skipsExisting && from.isStart() && !bookmark.exists()) {
        Position newest = watermark.newest(from);
        spool.hold((_, _) -> intake.admit(output -> bookmark.save(newest, output)));
        return false;
      }
      Position to = rowsInQuery == 0 ? Position.START : watermark.ahead(from, rowsInQuery);
      List<String> range = List.of(watermark.after(from), watermark.upTo(to, from));
      boolean found =
          query.read(
              selection.select(selection.columns(), range, watermark.order(from)), this::spool);
      return found && !to.isStart();
    }

    /** Returns whether there were any rows. */
    private boolean spool(ResultSet result) throws SQLException, IOException {
      Progress progress = new Progress(watermark, Column.of(result.getMetaData()));
      ResultRows rows = format.rows(result, query.dialect(), NONE);
      if (rows.upcoming() == null) {
        return false;
      }
      Fragments fragments = format.fragments(rows.schema(), NONE.with("tablename", table));
      while (rows.upcoming() != null) {
        Fragments.Fragment fragment = fragments.write(rows, progress::see, spool);
        Position complete = progress.complete(rows.upcoming());
        spool.hold(
            (content, whole) -> {
              FlowFile fresh = FlowFile.of(content, maxValues(progress.last()));
              Attributes attributes =
                  fragments
                      .describe(fragment, whole, fresh.attributes())
                      .put("tablename", table)
                      .put("querydbtable.row.count", Long.toString(fragment.rows()))
                      .build();
              admit(fresh.withAttributes(attributes), complete);
            });
      }
      return true;
    }

    private void admit(FlowFile flowFile, Position complete) throws IOException {
      intake.admit(
          output -> {
            output.send(SUCCESS, flowFile);
            if (!complete.isStart()) {
              bookmark.save(complete, output);
            }
          });
    }

    private Map<String, String> maxValues(Position last) {
      Map<String, String> values = new HashMap<>();
      for (int i = 0; i < last.values().size(); i++) {
        values.put(
            "maxvalue." + watermark.columns().get(i).name().toLowerCase(Locale.ROOT),
            Bookmark.text(last.values().get(i)));
      }
      return values;
    }
  }
}
