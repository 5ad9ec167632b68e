package dev.runnel.processors.table.read;

import static java.util.stream.Collectors.joining;

import dev.runnel.processors.database.SqlCommand;
import dev.runnel.processors.table.catalog.Column;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/**
 * The rows and columns that a step fetches, as SQL.
 *
 * @param source a table, or a query in brackets with its alias
 * @param filter a condition, perhaps empty, and the values for its {@code ?}
 */
public record Selection(String source, String columns, SqlCommand filter) {
  /** The conditions and the filter as one. Empty ones are left out. */
  public String where(List<String> conditions) {
    // The filter may end in a comment.
    String own =
        filter.sql().isBlank()
            ? ""
            : "(" + filter.sql() + (filter.sql().contains("--") ? "\n)" : ")");
    return Stream.concat(conditions.stream(), Stream.of(own))
        .filter(condition -> !condition.isEmpty())
        .collect(joining(" AND "));
  }

  /** The order may be empty, and may end in a limit. */
  public SqlCommand select(String what, List<String> conditions, String order) {
    String where = where(conditions);
    return new SqlCommand(
        "SELECT "
            + what
            + " FROM "
            + source
            + (where.isEmpty() ? "" : " WHERE " + where)
            + (order.isEmpty() ? "" : " ORDER BY " + order),
        filter.arguments());
  }

  /** Describes columns without fetching a row. */
  public List<Column> describe(Query query, String what) throws SQLException, IOException {
    return query.read(select(what, List.of("1 = 0"), ""), none -> Column.of(none.getMetaData()));
  }
}
