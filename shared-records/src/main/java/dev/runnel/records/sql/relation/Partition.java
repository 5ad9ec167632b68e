package dev.runnel.records.sql.relation;

import dev.runnel.records.Place;
import dev.runnel.records.sql.runtime.Row;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The sorted rows of one partition. Peers are rows that the window's order does not tell apart. */
final class Partition {
  private final List<Row> rows;
  private final int[] peerGroups;
  private final int[] groupStarts;

  Partition(List<Row> rows, Comparator<Row> order) {
    this.rows = rows;
    peerGroups = new int[rows.size()];
    groupStarts = new int[rows.size() + 1];
    int group = 0;
    for (int i = 1; i < rows.size(); i++) {
      if (order.compare(rows.get(i - 1), rows.get(i)) != 0) {
        groupStarts[++group] = i;
      }
      peerGroups[i] = group;
    }
    groupStarts[group + 1] = rows.size();
  }

  int size() {
    return rows.size();
  }

  @Nullable Object value(int row, int column) {
    return rows.get(row).values()[column];
  }

  Place place(int row) {
    return rows.get(row).place();
  }

  /** How many sets of peers come before the row's own. */
  int peerGroup(int row) {
    return peerGroups[row];
  }

  int firstPeer(int row) {
    return groupStarts[peerGroups[row]];
  }

  int afterPeers(int row) {
    return groupStarts[peerGroups[row] + 1];
  }

  /** The first row that passes a test which all later rows pass too; the size if there is none. */
  int firstWhere(IntPredicate test) {
    int low = 0;
    int high = size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
