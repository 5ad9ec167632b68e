package dev.runnel.processors.table.write;

import dev.runnel.processors.table.catalog.Column;
import dev.runnel.processors.table.catalog.Table;
import dev.runnel.processors.table.catalog.TableName;
import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.Schema;
import java.util.List;

/**
 * Where one FlowFile's records go, and on what terms.
 *
 * @param updateKeys the columns that identify a row to change, comma-separated; if empty, the
 *     primary key
 * @param deleteKeys likewise for a row to delete; if empty, every column that has a field
 */
public record Destination(
    TableName name, ColumnMatcher matcher, ValueRules rules, String updateKeys, String deleteKeys) {

  public RowPlan plan(Table table, Schema schema, Operation operation) {
    return new RowPlan(this, table, schema, operation);
  }

  List<Column> keys(Table table, Operation operation, List<Column> matched) {
    List<Column> keys =
        switch (operation) {
          case INSERT -> List.of();
          case DELETE -> deleteKeys.isBlank() ? matched : matcher.named(table, deleteKeys);
          case UPDATE, UPSERT, INSERT_IGNORE ->
              updateKeys.isBlank() ? table.primaryKey() : matcher.named(table, updateKeys);
        };
    if (keys.isEmpty() && operation != Operation.INSERT) {
      throw new BadDataException(
          "no-key",
          "%s needs a key, and %s has no primary key; name the columns in \"Update Keys\""
              .formatted(operation, table.sql()));
    }
    for (Column key : keys) {
      if (!matched.contains(key)) {
        throw new BadDataException(
            "no-key",
            "no field matches the key column \"%s\" of %s; add the field, or name other keys"
                .formatted(key.name(), table.sql()));
      }
    }
    return keys;
  }
}
