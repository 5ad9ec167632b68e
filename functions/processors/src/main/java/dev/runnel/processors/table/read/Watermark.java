package dev.runnel.processors.table.read;

import static java.util.stream.Collectors.joining;

import dev.runnel.processors.table.catalog.Column;
import dev.runnel.processors.table.catalog.Dialect;
import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Columns whose values only grow, compared as ORDER BY does: a later one counts where the earlier
 * ones are equal. With no columns, every condition is empty.
 */
public final class Watermark {
  private final Query query;
  private final Selection selection;
  private final List<String> names;
  private final List<Column> columns;

  /** Asks the database for the columns' types. The names are as they stand in SQL. */
  public Watermark(Query query, Selection selection, List<String> names)
      throws SQLException, IOException {
    this.query = query;
    this.selection = selection;
    this.names = names;
    this.columns = names.isEmpty() ? List.of() : selection.describe(query, list());
    for (Column column : columns) {
      DataType type = column.type(query.dialect());
      if (type == Scalar.FLOAT || type == Scalar.BOOLEAN || type instanceof DataType.ArrayOf) {
        throw new BadDataException(
            "unfit-column",
            "the column \"%s\" is a %s, which cannot mark a place; use a whole number, a decimal or a timestamp"
                .formatted(column.name(), column.typeName()));
      }
    }
  }

  public List<String> names() {
    return names;
  }

  public List<Column> columns() {
    return columns;
  }

  Dialect dialect() {
    return query.dialect();
  }

  public String list() {
    return String.join(", ", names);
  }

  /** The condition for rows beyond a position. */
  public String after(Position position) {
    return position.isStart() ? "" : compared(position, ">", ">");
  }

  /**
   * The condition for rows up to a position. Rows with a null belong to the range that starts it
   * all.
   */
  public String upTo(Position position, Position from) {
    if (position.isStart()) {
      return "";
    }
    String within = compared(position, "<", "<=");
    return from.isStart() && !nullable().isEmpty()
        ? nullable().stream()
            .map(name -> name + " IS NULL")
            .collect(joining(" OR ", "(" + within + " OR ", ")"))
        : within;
  }

  private String compared(Position position, String earlier, String last) {
    List<String> literals = position.values().stream().map(dialect()::literal).toList();
    int end = literals.size() - 1;
    String condition = names.get(end) + " " + last + " " + literals.get(end);
    // Written so that an index on the first column serves.
    for (int i = end - 1; i >= 0; i--) {
      condition =
          "(%1$s %2$s= %3$s AND (%1$s %2$s %3$s OR %4$s))"
              .formatted(names.get(i), earlier, literals.get(i), condition);
    }
    return condition;
  }

  /** The order to fetch in. Nulls come first, since no later fetch could find them. */
  public String order(Position from) {
    boolean nullsFirst = dialect() == Dialect.MYSQL || dialect() == Dialect.H2;
    StringJoiner order = new StringJoiner(", ");
    for (int i = 0; i < names.size(); i++) {
      if (!nullsFirst && columns.get(i).nullable() && (i > 0 || from.isStart())) {
        order.add("CASE WHEN " + names.get(i) + " IS NULL THEN 0 ELSE 1 END");
      }
      order.add(names.get(i));
    }
    return order.toString();
  }

  /** The last position beyond the given one; the start if there is none. */
  public Position newest(Position from) throws SQLException, IOException {
    return find(from, String.join(" DESC, ", names) + " DESC", 0);
  }

  /** The position that many rows beyond the given one; the start if there are fewer. */
  public Position ahead(Position from, long rows) throws SQLException, IOException {
    return find(from, list(), rows - 1);
  }

  private Position find(Position from, String order, long offset) throws SQLException, IOException {
    if (names.isEmpty()) {
      return Position.START;
    }
    List<String> conditions = new ArrayList<>(List.of(after(from)));
    names.forEach(name -> conditions.add(name + " IS NOT NULL"));
    return query.read(
        selection.select(list(), conditions, order + dialect().onlyRow(offset)),
        row -> row.next() ? at(row) : Position.START);
  }

  /** The position of a row of the watermark's own columns; the start if it has a null. */
  public Position at(ResultSet row) throws SQLException {
    List<Object> values = new ArrayList<>();
    for (Column column : columns) {
      Object value = ResultValues.getter(column, dialect()).get(row, values.size() + 1);
      if (value == null) {
        return Position.START;
      }
      values.add(value);
    }
    return new Position(values);
  }

  private List<String> nullable() {
    return IntStream.range(0, names.size())
        .filter(i -> columns.get(i).nullable())
        .mapToObj(names::get)
        .toList();
  }
}
