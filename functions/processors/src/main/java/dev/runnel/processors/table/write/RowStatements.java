package dev.runnel.processors.table.write;

import static java.util.stream.Collectors.joining;

import dev.runnel.processors.table.catalog.Column;
import dev.runnel.processors.table.catalog.Dialect;
import dev.runnel.processors.table.catalog.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/** Writes the SQL for rows of some columns. Every name in it comes from the database, in quotes. */
record RowStatements(Table table, List<Column> columns, List<Column> keys) {

  /** The one statement that does the operation, if the database has one. */
  Optional<RowStatement> single(Operation operation) {
    return switch (operation) {
      case UPDATE -> Optional.of(update());
      case DELETE -> Optional.of(whereKeys("DELETE FROM " + table.sql(), List.of()));
      case UPSERT, INSERT_IGNORE, INSERT -> {
        if (operation == Operation.UPSERT && table.dialect() == Dialect.H2) {
          yield Optional.of(
              withValues("MERGE INTO " + target() + " KEY (" + names(keys) + ") VALUES ", ""));
        }
        yield onConflict(operation).map(ending -> withValues(insertInto(), ending));
      }
    };
  }

  RowStatement insert() {
    return withValues(insertInto(), "");
  }

  RowStatement update() {
    List<Column> changed = others().isEmpty() ? keys : others();
    return whereKeys(
        "UPDATE " + table.sql() + " SET " + each(changed, name -> name + " = ?"), changed);
  }

  RowStatement exists() {
    return whereKeys("SELECT 1 FROM " + table.sql(), List.of());
  }

  String copy() {
    return "COPY " + target() + " FROM STDIN";
  }

  /** An insert, up to its rows. */
  String insertInto() {
    return "INSERT INTO " + target() + " VALUES ";
  }

  /** What follows the rows to make an insert do the operation, if anything can. */
  Optional<String> onConflict(Operation operation) {
    if (operation == Operation.INSERT) {
      return Optional.of("");
    }
    if (!operation.addsRows() || !table.isUnique(keys)) {
      return Optional.empty();
    }
    boolean keepsRow = operation == Operation.INSERT_IGNORE || others().isEmpty();
    return switch (table.dialect()) {
      case POSTGRESQL ->
          Optional.of(
              " ON CONFLICT ("
                  + names(keys)
                  + ") DO "
                  + (keepsRow
                      ? "NOTHING"
                      : "UPDATE SET " + each(others(), name -> name + " = EXCLUDED." + name)));
      // INSERT IGNORE would also turn bad values into zeros and cut long ones short.
      case MYSQL ->
          Optional.of(
              " ON DUPLICATE KEY UPDATE "
                  + (keepsRow
                      ? each(keys, name -> name + " = " + name)
                      : each(others(), name -> name + " = VALUES(" + name + ")")));
      case H2, GENERIC -> Optional.empty();
    };
  }

  private RowStatement withValues(String start, String ending) {
    return new RowStatement(
        start + "(" + each(columns, _ -> "?") + ")" + ending, positions(columns));
  }

  private RowStatement whereKeys(String start, List<Column> earlier) {
    List<Column> bound = new ArrayList<>(earlier);
    StringJoiner sql = new StringJoiner(" AND ", start + " WHERE ", "");
    for (Column key : keys) {
      String name = table.dialect().quote(key.name());
      bound.add(key);
      if (key.nullable()) {
        // Unlike IS NOT DISTINCT FROM, this uses an index. COALESCE gives the parameter a type.
        sql.add("(%1$s = ? OR (%1$s IS NULL AND COALESCE(%1$s, ?) IS NULL))".formatted(name));
        bound.add(key);
      } else {
        sql.add(name + " = ?");
      }
    }
    return new RowStatement(sql.toString(), positions(bound));
  }

  private List<Column> others() {
    return columns.stream().filter(column -> !keys.contains(column)).toList();
  }

  List<Integer> positions(List<Column> some) {
    return some.stream().map(columns::indexOf).toList();
  }

  private String target() {
    return table.sql() + " (" + names(columns) + ")";
  }

  private String names(List<Column> some) {
    return each(some, name -> name);
  }

  private String each(List<Column> some, UnaryOperator<String> phrase) {
    return some.stream()
        .map(column -> phrase.apply(table.dialect().quote(column.name())))
        .collect(joining(", "));
  }
}
