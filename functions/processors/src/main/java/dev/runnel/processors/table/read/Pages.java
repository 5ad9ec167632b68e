package dev.runnel.processors.table.read;

import dev.runnel.records.BadDataException;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Cuts rows into ranges of one column. Unlike pages by OFFSET, these neither lose nor repeat a row
 * when others change meanwhile, and each costs the same to fetch.
 */
public final class Pages {
  private static final int MOST_PAGES = 1_000_000;

  private Pages() {}

  /**
   * The condition for each page; none if there are no rows. A page is larger than the size only
   * where it would otherwise end among equal values.
   */
  public static List<String> of(
      Query query, Selection selection, List<String> conditions, String column, int size)
      throws SQLException, IOException {
    Watermark key = new Watermark(query, selection, List.of(column));
    return query.read(selection.select(column, conditions, column), rows -> cut(key, rows, size));
  }

  private static List<String> cut(Watermark key, ResultSet rows, int size) throws SQLException {
    String column = key.list();
    List<String> pages = new ArrayList<>();
    Position start = Position.START;
    Position previous = Position.START;
    long inPage = 0;
    boolean nulls = false;
    while (rows.next()) {
      Position position = key.at(rows);
      if (position.isStart()) {
        nulls = true;
        continue;
      }
      if (inPage >= size
          && !Objects.deepEquals(position.values().getFirst(), previous.values().getFirst())) {
        String upTo = column + " <= " + key.dialect().literal(previous.values().getFirst());
        pages.add(start.isStart() ? upTo : key.after(start) + " AND " + upTo);
        start = previous;
        inPage = 0;
      }
      if (pages.size() == MOST_PAGES) {
        throw new BadDataException(
            "too-large", "there would be over " + MOST_PAGES + " pages; raise \"Partition Size\"");
      }
      previous = position;
      inPage++;
    }
    if (inPage > 0) {
      pages.add(start.isStart() && nulls ? column + " IS NOT NULL" : key.after(start));
    }
    if (nulls) {
      pages.addFirst(column + " IS NULL");
    }
    return pages;
  }
}
