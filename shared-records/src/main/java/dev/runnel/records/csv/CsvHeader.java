package dev.runnel.records.csv;

import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** A row taken as the names of the columns. Empty cells at its end name none. */
final class CsvHeader {
  static final CsvHeader NONE = new CsvHeader(0, List.of());

  private final long line;
  private final int width;
  private final List<String> cells;
  private final char[][] spellings;

  CsvHeader(long line, List<String> row) {
    int named = row.size();
    while (named > 0 && row.get(named - 1).isEmpty()) {
      named--;
    }
    this.line = line;
    width = row.size();
    cells = List.copyOf(row.subList(0, named));
    spellings = new char[width][];
    Arrays.setAll(spellings, column -> row.get(column).toCharArray());
  }

  long line() {
    return line;
  }

  /** The number of cells, with the empty ones at the end. */
  int width() {
    return width;
  }

  List<String> cells() {
    return cells;
  }

  char[] spelling(int column) {
    return spellings[column].clone();
  }

  boolean hasName(int column, char[] text, int from, int to) {
    return column < width && CsvRows.spells(spellings[column], text, from, to);
  }

  /** Whether a row is the header again, as in joined files. One word alone may well be data. */
  boolean isRepeatedBy(int equalCells, int rowWidth) {
    return equalCells == width && rowWidth == width && cells.size() > 1;
  }

  /** A different name for each column: a blank is {@code column_3}, a repeat {@code name_2}. */
  List<String> fieldNames(boolean allowsRepeats) {
    List<String> typed = cells.stream().map(String::strip).toList();
    Set<String> taken = new HashSet<>(typed);
    Map<String, Integer> uses = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (String cell : typed) {
      String stem = cell.isEmpty() ? "column_" + (names.size() + 1) : cell;
      int use = uses.merge(stem, 1, Integer::sum);
      if (use > 1 && !allowsRepeats) {
        throw repeated(stem);
      }
      String name = use == 1 ? stem : stem + "_" + use;
      while (!name.equals(cell) && !taken.add(name)) {
        name = stem + "_" + uses.merge(stem, 1, Integer::sum);
      }
      names.add(name);
    }
    return names;
  }

  /**
   * For each column, the position of its field or -1. An exact name or alias counts first; then
   * letter case, spaces, hyphens and underscores are overlooked.
   */
  int[] fieldsIn(Schema schema) {
    int[] positions = new int[cells.size()];
    Set<Integer> named = new HashSet<>();
    for (int column = 0; column < positions.length; column++) {
      positions[column] = schema.indexOf(cells.get(column));
      named.add(positions[column]);
    }
    if (named.contains(-1)) {
      Map<String, Integer> unnamed = new HashMap<>();
      for (int position = 0; position < schema.size(); position++) {
        if (!named.contains(position)) {
          for (String name : namesOf(schema.field(position))) {
            unnamed.putIfAbsent(loosely(name), position);
          }
        }
      }
      for (int column = 0; column < positions.length; column++) {
        if (positions[column] < 0) {
          positions[column] = unnamed.getOrDefault(loosely(cells.get(column)), -1);
        }
      }
    }
    return positions;
  }

  /** How many of the cells name a field. */
  int matches(Schema schema) {
    int count = 0;
    for (int position : fieldsIn(schema)) {
      count += position < 0 ? 0 : 1;
    }
    return count;
  }

  BadDataException repeated(String name) {
    return new BadDataException(
            "repeated-field",
            "two columns are named " + BadDataException.quote(name) + "; rename one of them")
        .at(Place.line(line));
  }

  private static List<String> namesOf(Field field) {
    List<String> names = new ArrayList<>(field.aliases());
    names.addFirst(field.name());
    return names;
  }

  static String loosely(String name) {
    StringBuilder letters = new StringBuilder(name.length());
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c > ' ' && c != '_' && c != '-' && !Character.isSpaceChar(c)) {
        letters.append(c);
      }
    }
    return letters.toString().toLowerCase(Locale.ROOT);
  }
}
