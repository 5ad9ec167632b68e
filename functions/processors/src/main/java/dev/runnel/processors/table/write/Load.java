package dev.runnel.processors.table.write;

import dev.runnel.processors.table.catalog.Dialect;
import dev.runnel.records.stream.Batch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rows that are ready to send. They are made on all cores, so that sending is only a copy. */
record Load(RowPlan plan, Batch rows, Form form) {
  /** With fewer rows, a prepared statement is as quick. */
  private static final int FEWEST_IN_BULK = 8;

  /** Well within the 4 MB that the oldest MySQL takes by default. */
  private static final int STATEMENT_CHARACTERS = 500_000;

  /** The way that the rows travel. */
  sealed interface Form {}

  /** As a batch of a prepared statement. */
  record Bound() implements Form {}

  /** As the text that PostgreSQL's COPY reads. */
  record Copied(CopyText lines) implements Form {}

  /** As inserts of many rows each. */
  record MultiRow(List<String> statements) implements Form {}

  static Load of(RowPlan plan, Batch records, boolean mayCopy) {
    Batch rows = plan.rows(records);
    return new Load(plan, rows, quickestForm(plan, rows, mayCopy));
  }

  private static Form quickestForm(RowPlan plan, Batch rows, boolean mayCopy) {
    Dialect dialect = plan.table().dialect();
    // The driver would join a batch into one statement, with no regard for repeated keys.
    int fewest = changesEachRowOnce(plan) ? 2 : FEWEST_IN_BULK;
    if (rows.size() < fewest || dialect == Dialect.H2 || dialect == Dialect.GENERIC) {
      return new Bound();
    }
    if (mayCopy && plan.operation() == Operation.INSERT) {
      return new Copied(new CopyText(rows));
    }
    return plan.statements()
        .onConflict(plan.operation())
        .<Form>map(ending -> new MultiRow(inserts(plan, rows, ending)))
        .orElseGet(Bound::new);
  }

  /** PostgreSQL refuses to change a row twice in one statement. */
  private static boolean changesEachRowOnce(RowPlan plan) {
    return plan.table().dialect() == Dialect.POSTGRESQL && plan.operation() == Operation.UPSERT;
  }

  private static List<String> inserts(RowPlan plan, Batch rows, String ending) {
    Dialect dialect = plan.table().dialect();
    boolean onceEach = changesEachRowOnce(plan);
    String start = plan.statements().insertInto();
    List<String> statements = new ArrayList<>();
    for (int next = 0; next < rows.size(); ) {
      Set<List<@Nullable Object>> keys = new HashSet<>();
      StringBuilder sql = new StringBuilder(start);
      while (next < rows.size()
          && sql.length() - start.length() < STATEMENT_CHARACTERS
          && (!onceEach || keys.add(plan.key(rows.row(next))))) {
        sql.append('(');
        for (Object value : rows.row(next++)) {
          dialect.appendLiteral(sql, value);
          sql.append(',');
        }
        sql.setCharAt(sql.length() - 1, ')');
        sql.append(',');
      }
      sql.setLength(sql.length() - 1);
      statements.add(sql.append(ending).toString());
    }
    return statements;
  }
}
