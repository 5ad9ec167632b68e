package dev.runnel.processors.table.write;

import dev.runnel.processors.table.catalog.Column;
import dev.runnel.processors.table.catalog.Table;
import dev.runnel.records.BadDataException;
import dev.runnel.records.Suggestions;
import dev.runnel.records.schema.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Pairs a record's fields with a table's columns, by name.
 *
 * @param translation gives the form in which names that are not spelt alike are compared
 * @param missingColumns is told of a required column that has no field
 */
public record ColumnMatcher(
    UnaryOperator<String> translation,
    boolean failsOnSurplusFields,
    Consumer<BadDataException> missingColumns) {

  /** The position of each matched column's field, in the order of the fields. */
  Map<Column, Integer> match(Schema schema, Table table, Operation operation) {
    Map<Column, Integer> fields = new LinkedHashMap<>();
    for (int i = 0; i < schema.size(); i++) {
      String field = schema.field(i).name();
      Optional<Column> column = find(table, field);
      if (column.isEmpty() && failsOnSurplusFields) {
        throw noColumn("unmatched-field", table, field).inField(field);
      }
      Integer rival = column.isEmpty() ? null : fields.put(column.get(), i);
      if (rival != null) {
        throw new BadDataException(
                "ambiguous-field",
                "it and \"%s\" both match the column \"%s\"; rename or remove one of them"
                    .formatted(schema.field(rival).name(), column.get().name()))
            .inField(field);
      }
    }
    if (fields.isEmpty()) {
      throw new BadDataException(
          "no-matching-fields",
          "none of the fields %s matches a column of %s; name them after its columns"
              .formatted(
                  BadDataException.quote(String.join(", ", schema.fieldNames())), table.sql()));
    }
    for (Column column : table.columns()) {
      if (operation.addsRows() && column.required() && !fields.containsKey(column)) {
        missingColumns.accept(
            new BadDataException(
                "unmatched-column",
                "no field matches the required column \"%s\" of %s; add the field, or give the column a default"
                    .formatted(column.name(), table.sql())));
      }
    }
    return fields;
  }

  /** The columns that a comma-separated list names. */
  List<Column> named(Table table, String names) {
    return Pattern.compile(",")
        .splitAsStream(names)
        .map(String::strip)
        .map(name -> find(table, name).orElseThrow(() -> noColumn("unknown-key", table, name)))
        .distinct()
        .toList();
  }

  private Optional<Column> find(Table table, String name) {
    String translated = translation.apply(name);
    List<Predicate<String>> likenesses =
        List.of(
            name::equals,
            name::equalsIgnoreCase,
            other -> translation.apply(other).equals(translated));
    for (Predicate<String> alike : likenesses) {
      List<Column> found =
          table.columns().stream().filter(column -> alike.test(column.name())).toList();
      if (found.size() > 1) {
        throw new BadDataException(
            "ambiguous-field",
            "\"%s\" matches both the columns \"%s\" and \"%s\"; spell it exactly as one of them"
                .formatted(name, found.get(0).name(), found.get(1).name()));
      }
      if (found.size() == 1) {
        return Optional.of(found.getFirst());
      }
    }
    return Optional.empty();
  }

  private static BadDataException noColumn(String code, Table table, String name) {
    return new BadDataException(
        code,
        "%s has no column %s; %s"
            .formatted(
                table.sql(),
                BadDataException.quote(name),
                Suggestions.advice(name, table.columns().stream().map(Column::name).toList())));
  }
}
