package dev.runnel.records.sql.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows held in memory, and found by the values of some keys. A null matches nothing. */
public final class RowIndex {
  /** The position after the last match. */
  public static final int END = -1;

  private final List<Row> rows = new ArrayList<>();
  private final Map<Object, Chain> chains = new HashMap<>();
  private final Reservation memory;
  private int[] following = new int[16];

  private static final class Chain {
    final int first;
    int last;

    Chain(int position) {
      first = position;
      last = position;
    }
  }

  public RowIndex(Reservation memory) {
    this.memory = memory;
  }

  public void add(@Nullable Object[] keys, Row row) {
    memory.require(row.size() + Sizes.ENTRY + Sizes.ofRow(keys));
    int position = rows.size();
    rows.add(row);
    if (position == following.length) {
      following = Arrays.copyOf(following, position * 2);
    }
    following[position] = END;
    if (!Arrays.asList(keys).contains(null)) {
      Chain chain = chains.putIfAbsent(Ordering.key(keys, keys.length), new Chain(position));
      if (chain != null) {
        following[chain.last] = position;
        chain.last = position;
      }
    }
  }

  /** The position of the first row with these keys. */
  public int first(@Nullable Object[] keys) {
    Chain chain = chains.get(Ordering.key(keys, keys.length));
    return chain == null ? END : chain.first;
  }

  /** The position of the next row with the same keys. */
  public int after(int position) {
    return following[position];
  }

  public Row row(int position) {
    return rows.get(position);
  }

  public int size() {
    return rows.size();
  }

  public Rows matching(@Nullable Object[] keys) {
    return new Rows() {
      private int position = first(keys);

      @Override
      public @Nullable Row next() {
        if (position == END) {
          return null;
        }
        Row row = row(position);
        position = after(position);
        return row;
      }
    };
  }
}
