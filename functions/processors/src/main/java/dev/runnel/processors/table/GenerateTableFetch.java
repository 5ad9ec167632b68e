package dev.runnel.processors.table;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.ProcessorSpec.Trait;
import dev.runnel.api.spec.Property;
import dev.runnel.processors.database.ConnectionPool;
import dev.runnel.processors.database.SqlFaults;
import dev.runnel.processors.table.catalog.TableLookup;
import dev.runnel.processors.table.catalog.TableName;
import dev.runnel.processors.table.read.Pages;
import dev.runnel.processors.table.read.Position;
import dev.runnel.processors.table.read.Query;
import dev.runnel.processors.table.read.Selection;
import dev.runnel.processors.table.read.Watermark;
import dev.runnel.records.expression.Expression;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Writes the queries that fetch a table's new rows a page at a time. */
public final class GenerateTableFetch implements Processor {
  private static final String PREFIX = "generatetablefetch.";

  static final Relationship SUCCESS = Relationship.of("success", "A query for each page.");

  static final Property<Evaluated<Integer>> PAGE_SIZE =
      Evaluated.count("Partition Size")
          .alsoNamed("gen-table-fetch-partition-size")
          .describedAs("The rows in a page; 0 makes one page of them all.")
          .withDefault("10000");

  static final Property<Expression> PAGE_COLUMN =
      Property.expression("Column for Value Partitioning")
          .alsoNamed("gen-table-column-for-val-partitioning")
          .describedAs(
              "The column that pages are ranges of; if empty, the first maximum-value column or else the primary key's.")
          .withDefault("");

  static final Property<Expression> ORDER =
      Property.expression("Custom ORDER BY Column")
          .alsoNamed("gen-table-custom-orderby-column")
          .describedAs("The order within a page, if there are no maximum-value columns.")
          .withDefault("");

  static final Property<Boolean> SEND_EMPTY =
      Property.flag("Output Empty FlowFile on Zero Results")
          .alsoNamed("gen-table-output-flowfile-on-zero-results")
          .describedAs("Whether an empty FlowFile is sent when there are no new rows.")
          .withDefault("false");

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("GenerateTableFetch")
          .summary("Writes queries for ExecuteSQL that fetch a table's new rows in pages.")
          .properties(Origin.PROPERTIES)
          .properties(PAGE_SIZE, PAGE_COLUMN, ORDER, SEND_EMPTY, DatabaseProperties.TIMEOUT)
          .relationships(SUCCESS, Relationship.FAILURE)
          .traits(Trait.SCHEDULABLE, Trait.STATEFUL, Trait.EXTERNAL)
          .writes(PREFIX + "tableName", "The table.")
          .writes(PREFIX + "columnNames", "The columns, unless they are all fetched.")
          .writes(PREFIX + "maxColumnNames", "The maximum-value columns.")
          .writes(PREFIX + "whereClause", "The page's condition.")
          .writes(PREFIX + "limit", "The partition size.")
          .writes("sql.args.N.*", "The values of the expressions in the additional WHERE clause.")
          .writes("fragment.identifier", "Shared by the pages of one run.")
          .writes("fragment.index", "Its place among them, from 0.")
          .writes("fragment.count", "How many they are.")
          .example(
              "Database Connection Pooling Service: db\nTable Name: orders\nMaximum-value Columns: id")
          .build(GenerateTableFetch::new);

  /** The conditions of each page, and the position that they reach. */
  private record Plan(
      Selection selection, Watermark watermark, Position end, List<List<String>> pages) {}

  private final ConnectionPool pool;
  private final Origin origin;
  private final Evaluated<Integer> pageSize;
  private final Evaluated<Integer> timeout;
  private final Evaluated<String> pageColumn;
  private final Evaluated<String> order;
  private final boolean sendsEmpty;
  private final ZoneId zone;

  private GenerateTableFetch(Config config) {
    pool = config.get(DatabaseProperties.POOL);
    origin = new Origin(config, true);
    pageSize = config.get(PAGE_SIZE);
    timeout = config.get(DatabaseProperties.TIMEOUT);
    pageColumn = origin.names(PAGE_COLUMN);
    order = origin.names(ORDER);
    sendsEmpty = config.get(SEND_EMPTY);
    zone = config.zone();
  }

  /** Runs one at a time, since two would start from the same position. */
  @Override
  public synchronized void process(FlowFile input, Output output) throws IOException {
    Attributes attributes = input.attributes();
    Plan plan;
    try (Connection connection = pool.borrow()) {
      plan = plan(connection, attributes);
    } catch (SQLException e) {
      throw SqlFaults.translate(e);
    }
    Attributes shared = describe(plan, attributes);
    String sorting =
        plan.watermark().names().isEmpty() ? order.of(attributes) : plan.watermark().list();
    for (int i = 0; i < plan.pages().size(); i++) {
      List<String> page = plan.pages().get(i);
      Attributes own =
          shared
              .with("fragment.index", Integer.toString(i))
              .with(PREFIX + "whereClause", plan.selection().where(page));
      String sql = plan.selection().select(plan.selection().columns(), page, sorting).sql();
      output.send(SUCCESS, input.withAttributes(own).child(Content.of(sql)));
    }
    if (plan.pages().isEmpty() && sendsEmpty) {
      output.send(
          SUCCESS,
          input
              .withAttributes(shared.with("fragment.index", "0").with("fragment.count", "1"))
              .child(Content.empty()));
    }
    if (!plan.end().isStart()) {
      origin.bookmark(plan.watermark(), plan.selection(), attributes).save(plan.end(), output);
    }
  }

  private Plan plan(Connection connection, Attributes attributes) throws SQLException, IOException {
    connection.setAutoCommit(false);
    Query query = new Query(connection, new Query.Limits(timeout.of(attributes), 0), zone);
    Selection selection = origin.selection(origin.table(attributes), attributes);
    Watermark watermark = origin.watermark(query, selection, attributes);
    Position from =
        origin.bookmark(watermark, selection, attributes).load(origin.initial(attributes));
    Position end = watermark.newest(from);
    if (end.isStart() && !watermark.names().isEmpty()) {
      return new Plan(selection, watermark, end, List.of());
    }
    String after = watermark.after(from);
    String upTo = watermark.upTo(end, from);
    int size = pageSize.of(attributes);
    Optional<String> key =
        size == 0 ? Optional.empty() : pagingKey(connection, watermark, attributes);
    List<String> pages =
        key.isEmpty()
            ? List.of("")
            : Pages.of(query, selection, List.of(after, upTo), key.get(), size);
    return new Plan(
        selection, watermark, end, pages.stream().map(page -> List.of(after, upTo, page)).toList());
  }

  private Optional<String> pagingKey(
      Connection connection, Watermark watermark, Attributes attributes) throws SQLException {
    String chosen = pageColumn.of(attributes);
    if (!chosen.isEmpty() || !watermark.names().isEmpty()) {
      return Optional.of(chosen.isEmpty() ? watermark.names().getFirst() : chosen);
    }
    return TableLookup.find(connection, TableName.of("", "", origin.table(attributes), false))
        .flatMap(
            table ->
                table.primaryKey().stream()
                    .findFirst()
                    .map(key -> table.dialect().quote(key.name())));
  }

  private Attributes describe(Plan plan, Attributes inherited) {
    Attributes.Builder attributes =
        plan.selection().filter().arguments().writeTo(inherited).toBuilder()
            .put(PREFIX + "tableName", origin.table(inherited))
            .put(PREFIX + "limit", pageSize.of(inherited).toString())
            .put("fragment.identifier", UUID.randomUUID().toString())
            .put("fragment.count", Integer.toString(plan.pages().size()));
    if (!plan.selection().columns().equals("*")) {
      attributes.put(PREFIX + "columnNames", plan.selection().columns());
    }
    if (!plan.watermark().names().isEmpty()) {
      attributes.put(PREFIX + "maxColumnNames", plan.watermark().list());
    }
    return attributes.build();
  }
}
