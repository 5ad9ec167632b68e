package dev.runnel.processors.table.catalog;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.runnel.records.BadDataException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table's name as the user gave it: its parts, with the table's own last. */
public record TableName(List<Part> parts) {
  private static final Pattern PART =
      Pattern.compile("\\G(?:\"([^\"]++)\"|`([^`]++)`|([^.\"`]++))(?:\\.(?!$)|$)");

  /**
   * One name.
   *
   * @param exact whether its letter case counts, as it does in quotes
   */
  public record Part(String text, boolean exact) {}

  /** The catalog and the schema may be empty, and the table may be dotted. */
  public static TableName of(String catalog, String schema, String table, boolean exact) {
    List<Part> parts = new ArrayList<>();
    for (String name : List.of(catalog.strip(), schema.strip(), table.strip())) {
      int end = 0;
      for (Matcher part = PART.matcher(name); part.find(); end = part.end()) {
        String bare = part.group(3);
        parts.add(
            bare != null
                ? new Part(bare, exact)
                : new Part(requireNonNullElse(part.group(1), part.group(2)), true));
      }
      if (end < name.length()) {
        throw notAName(name);
      }
    }
    if (table.isBlank() || parts.size() > 3) {
      throw notAName(table);
    }
    return new TableName(List.copyOf(parts));
  }

  private static BadDataException notAName(String text) {
    return new BadDataException(
        "bad-table-name",
        BadDataException.quote(text)
            + " is not a table's name; set \"Table Name\" to one such as orders or sales.orders");
  }

  @Override
  public String toString() {
    return parts.stream().map(Part::text).collect(joining("."));
  }
}
