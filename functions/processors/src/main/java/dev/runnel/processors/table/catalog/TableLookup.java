package dev.runnel.processors.table.catalog;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads one table's description from the database. Names reach it only as parameters. */
public final class TableLookup {
  /**
   * COPY ignores rules, overrides identity columns, refuses views and row security, and can stall
   * on a trigger's notices.
   */
  private static final String POSTGRES_RELATION =
      """
      SELECT n.nspname, c.relkind IN ('r', 'p') AND NOT c.relhasrules AND NOT c.relrowsecurity
          AND NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attidentity = 'a')
          AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal)
        FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
        WHERE c.oid = to_regclass(?)""";

  private static final String MYSQL_FRACTIONS =
      """
      SELECT column_name, datetime_precision FROM information_schema.columns
        WHERE table_schema = ? AND table_name = ? AND datetime_precision IS NOT NULL""";

  private final Connection connection;
  private final DatabaseMetaData metadata;
  private final Dialect dialect;
  private final List<String> parts;
  private final String name;
  private @Nullable String catalog;
  private @Nullable String schema;
  private boolean copyable;

  private TableLookup(Connection connection, List<String> parts) throws SQLException {
    this.connection = connection;
    this.metadata = connection.getMetaData();
    this.dialect = Dialect.of(connection);
    this.parts = parts;
    this.name = parts.getLast();
  }

  /** Finds the table that the name would mean in a statement, or else the one spelt just so. */
  public static Optional<Table> find(Connection connection, TableName name) throws SQLException {
    List<String> folded = new ArrayList<>();
    for (TableName.Part part : name.parts()) {
      folded.add(part.exact() ? part.text() : fold(connection.getMetaData(), part.text()));
    }
    List<String> typed = name.parts().stream().map(TableName.Part::text).toList();
    Optional<Table> found = new TableLookup(connection, folded).describe();
    return found.isPresent() || typed.equals(folded)
        ? found
        : new TableLookup(connection, typed).describe();
  }

  private static String fold(DatabaseMetaData metadata, String name) throws SQLException {
    if (metadata.storesUpperCaseIdentifiers()) {
      return name.toUpperCase(Locale.ROOT);
    }
    return metadata.storesLowerCaseIdentifiers() ? name.toLowerCase(Locale.ROOT) : name;
  }

  private Optional<Table> describe() throws SQLException {
    String sql = parts.stream().map(dialect::quote).collect(joining("."));
    List<Column> columns = locate(sql) ? columns() : List.of();
    return columns.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Table(dialect, sql, columns, primaryKey(columns), uniqueKeys(), copyable));
  }

  /** Settles the catalog and the schema, so that a namesake in another is never taken. */
  private boolean locate(String sql) throws SQLException {
    String qualifier = parts.size() > 1 ? parts.get(parts.size() - 2) : null;
    if (dialect == Dialect.POSTGRESQL) {
      try (PreparedStatement query = connection.prepareStatement(POSTGRES_RELATION)) {
        query.setString(1, sql);
        try (ResultSet relation = query.executeQuery()) {
          if (!relation.next()) {
            return false;
          }
          schema = relation.getString(1);
          copyable = relation.getBoolean(2);
        }
      }
    } else if (metadata.supportsSchemasInDataManipulation()) {
      catalog = parts.size() > 2 ? parts.getFirst() : connection.getCatalog();
      schema = qualifier != null ? qualifier : connection.getSchema();
    } else {
      catalog = qualifier != null ? qualifier : connection.getCatalog();
    }
    return true;
  }

  private List<Column> columns() throws SQLException {
    Map<String, Integer> fractions = fractionDigits();
    List<Column> columns = new ArrayList<>();
    try (ResultSet rows = metadata.getColumns(catalog, pattern(schema), pattern(name), "%")) {
      while (rows.next()) {
        boolean nullable = rows.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls;
        boolean fillsItself =
            rows.getString("COLUMN_DEF") != null
                || "YES".equals(rows.getString("IS_AUTOINCREMENT"))
                || (dialect != Dialect.GENERIC
                    && "YES".equals(rows.getString("IS_GENERATEDCOLUMN")));
        int declared = rows.getInt("DATA_TYPE");
        int type = declared == Types.DISTINCT ? rows.getInt("SOURCE_DATA_TYPE") : declared;
        String column = rows.getString("COLUMN_NAME");
        columns.add(
            new Column(
                column,
                type,
                rows.getString("TYPE_NAME"),
                rows.getInt("COLUMN_SIZE"),
                fractions.getOrDefault(column, rows.getInt("DECIMAL_DIGITS")),
                nullable,
                !nullable && !fillsItself));
      }
    }
    return List.copyOf(columns);
  }

  /** The digits of a second by column, where the driver does not report them. */
  private Map<String, Integer> fractionDigits() throws SQLException {
    Map<String, Integer> digits = new HashMap<>();
    if (dialect == Dialect.MYSQL) {
      try (PreparedStatement query = connection.prepareStatement(MYSQL_FRACTIONS)) {
        query.setString(1, catalog);
        query.setString(2, name);
        try (ResultSet rows = query.executeQuery()) {
          while (rows.next()) {
            digits.put(rows.getString(1), rows.getInt(2));
          }
        }
      }
    }
    return digits;
  }

  private @Nullable String pattern(@Nullable String text) throws SQLException {
    String escape = metadata.getSearchStringEscape();
    return text == null || escape == null || escape.isEmpty()
        ? text
        : text.replace(escape, escape + escape)
            .replace("_", escape + "_")
            .replace("%", escape + "%");
  }

  private List<Column> primaryKey(List<Column> columns) throws SQLException {
    Map<Integer, Column> key = new TreeMap<>();
    try (ResultSet rows = metadata.getPrimaryKeys(catalog, schema, name)) {
      while (rows.next()) {
        for (Column column : columns) {
          if (column.name().equals(rows.getString("COLUMN_NAME"))) {
            key.put(rows.getInt("KEY_SEQ"), column);
          }
        }
      }
    }
    return List.copyOf(key.values());
  }

  private Set<Set<String>> uniqueKeys() throws SQLException {
    Map<String, Set<String>> indexes = new HashMap<>();
    if (dialect != Dialect.GENERIC) {
      try (ResultSet rows = metadata.getIndexInfo(catalog, schema, name, true, true)) {
        while (rows.next()) {
          if (rows.getString("FILTER_CONDITION") == null) {
            indexes
                .computeIfAbsent(rows.getString("INDEX_NAME"), _ -> new HashSet<>())
                .add(rows.getString("COLUMN_NAME"));
          }
        }
      }
    }
    return Set.copyOf(indexes.values());
  }
}
