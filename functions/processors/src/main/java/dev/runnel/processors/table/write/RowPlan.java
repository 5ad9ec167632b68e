package dev.runnel.processors.table.write;

import static java.util.Objects.requireNonNull;

import dev.runnel.processors.table.catalog.Column;
import dev.runnel.processors.table.catalog.Table;
import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How records of one schema become rows of one table, for one operation. Safe to share. */
public final class RowPlan {
  private final Operation operation;
  private final RowStatements statements;
  private final List<Integer> keyPositions;
  private final String[] fieldNames;
  private final int[] fieldPositions;
  private final ColumnValues[] values;

  RowPlan(Destination destination, Table table, Schema schema, Operation operation) {
    Map<Column, Integer> fields = destination.matcher().match(schema, table, operation);
    List<Column> matched = List.copyOf(fields.keySet());
    List<Column> keys = destination.keys(table, operation, matched);
    List<Column> columns = operation == Operation.DELETE ? keys : matched;
    this.operation = operation;
    statements = new RowStatements(table, columns, keys);
    keyPositions = statements.positions(keys);
    fieldPositions =
        columns.stream().mapToInt(column -> requireNonNull(fields.get(column))).toArray();
    fieldNames =
        Arrays.stream(fieldPositions).mapToObj(i -> schema.field(i).name()).toArray(String[]::new);
    values =
        columns.stream()
            .map(column -> new ColumnValues(column, table.dialect(), destination.rules()))
            .toArray(ColumnValues[]::new);
  }

  public Table table() {
    return statements.table();
  }

  /** The columns that a row has values for. */
  public List<Column> columns() {
    return statements.columns();
  }

  /** The one statement that does the operation, if the database has one. */
  public Optional<RowStatement> statement() {
    return statements.single(operation);
  }

  Operation operation() {
    return operation;
  }

  RowStatements statements() {
    return statements;
  }

  /**
   * The records as values for the columns.
   *
   * @throws BadDataException if a column cannot hold its value exactly
   */
  Batch rows(Batch records) {
    Batch rows = records.derived();
    for (int i = 0; i < records.size(); i++) {
      try {
        rows.add(row(records.row(i)), records.placeNumber(i));
      } catch (BadDataException fault) {
        throw fault.at(records.place(i));
      }
    }
    return rows;
  }

  /** One record as values for the columns. */
  public @Nullable Object[] row(@Nullable Object[] record) {
    @Nullable Object[] row = new Object[values.length];
    for (int i = 0; i < row.length; i++) {
      Object value = record[fieldPositions[i]];
      try {
        row[i] = value == null ? null : values[i].fit(value);
      } catch (BadDataException fault) {
        throw fault.inField(fieldNames[i]);
      }
    }
    return row;
  }

  List<@Nullable Object> key(@Nullable Object[] row) {
    List<@Nullable Object> key = new ArrayList<>(keyPositions.size());
    for (int position : keyPositions) {
      key.add(row[position]);
    }
    return key;
  }

  /** Adds the field to a refusal, if the database's message names its column. */
  BadDataException withField(BadDataException refusal) {
    String message = refusal.getMessage().toLowerCase(Locale.ROOT).replace('\'', '"');
    for (int i = 0; i < fieldNames.length; i++) {
      String name = columns().get(i).name().toLowerCase(Locale.ROOT);
      if (message.contains("column \"" + name + '"') || message.contains("key (" + name + ")=")) {
        return refusal.inField(fieldNames[i]);
      }
    }
    return refusal;
  }
}
