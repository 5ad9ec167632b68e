package dev.runnel.processors.table.catalog;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A table as the database describes it.
 *
 * @param sql its name for a statement: quoted, and qualified as far as the user's was
 * @param uniqueKeys the column names of each unique index
 * @param copyable whether PostgreSQL's COPY does just what an INSERT would
 */
public record Table(
    Dialect dialect,
    String sql,
    List<Column> columns,
    List<Column> primaryKey,
    Set<Set<String>> uniqueKeys,
    boolean copyable) {

  /** Whether a unique index has exactly these columns. */
  public boolean isUnique(List<Column> key) {
    return uniqueKeys.contains(key.stream().map(Column::name).collect(Collectors.toSet()));
  }
}
