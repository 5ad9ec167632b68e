package dev.runnel.processors.table.catalog;

import dev.runnel.api.RetryException;
import dev.runnel.records.BadDataException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The tables that a step has met. A description is used again only while an empty query shows the
 * same columns, so that a new column's values are never left out.
 */
public final class Catalog {
  private static final int MOST_TABLES = 1000;

  /** The shape is empty if it is in doubt, or if the table may be written but not read. */
  private record Known(Table table, List<Object> shape) {}

  private final Map<TableName, Known> tables = new ConcurrentHashMap<>();

  /**
   * Describes the table, on a connection in auto-commit mode.
   *
   * @throws BadDataException if there is none
   * @throws RetryException if there was one before, as during a migration
   */
  public Table describe(Connection connection, TableName name) throws SQLException, RetryException {
    Known known = tables.get(name);
    if (known != null
        && !known.shape().isEmpty()
        && known.shape().equals(shape(connection, known.table()))) {
      return known.table();
    }
    Optional<Table> found = TableLookup.find(connection, name);
    if (found.isEmpty()) {
      String problem =
          "there is no table "
              + BadDataException.quote(name)
              + "; create it, or correct \"Table Name\"";
      if (known != null) {
        throw new RetryException(problem, null);
      }
      throw new BadDataException("no-such-table", problem);
    }
    Table table = found.get();
    if (tables.size() >= MOST_TABLES) {
      tables.clear();
    }
    List<Object> shape = shape(connection, table);
    // A column added between the two queries must not pass for one that is described.
    tables.put(name, new Known(table, shape.size() == table.columns().size() ? shape : List.of()));
    return table;
  }

  /** Has the table described afresh next time: its keys or defaults may have changed. */
  public void forget(TableName name) {
    tables.computeIfPresent(name, (_, known) -> new Known(known.table(), List.of()));
  }

  private static List<Object> shape(Connection connection, Table table) {
    try (Statement statement = connection.createStatement();
        ResultSet none = statement.executeQuery("SELECT * FROM " + table.sql() + " WHERE 1 = 0")) {
      ResultSetMetaData columns = none.getMetaData();
      List<Object> shape = new ArrayList<>();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        shape.add(
            List.of(
                columns.getColumnLabel(i),
                columns.getColumnType(i),
                columns.getPrecision(i),
                columns.getScale(i)));
      }
      return shape;
    } catch (SQLException _) {
      // The lookup that follows meets any fault that matters.
      return List.of();
    }
  }
}
