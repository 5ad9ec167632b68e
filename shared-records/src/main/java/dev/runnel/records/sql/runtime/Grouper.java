package dev.runnel.records.sql.runtime;

import static java.util.Objects.requireNonNull;

import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Groups rows by their first columns in a hash table. Once memory is short, the rows of further
 * groups go to disk, split by hash, and each part is grouped in its turn.
 */
public final class Grouper implements Closeable {
  private static final int PART_BITS = 6;
  private static final int ACCUMULATOR_BYTES = 56;

  private final int keyCount;
  private final List<Accumulator.Factory> aggregates;
  private final Reservation memory;
  private final SpillFile spill = new SpillFile();
  private final Deque<Part> waiting = new ArrayDeque<>();

  private record Part(Rows rows, int depth) {}

  /** The result's row, in which the accumulators stand where their results will. */
  private record Group(
      @SuppressWarnings("ArrayRecordComponent") @Nullable Object[] cells, Place place) {}

  public Grouper(int keyCount, List<Accumulator.Factory> aggregates, Reservation memory) {
    this.keyCount = keyCount;
    this.aggregates = aggregates;
    this.memory = memory;
  }

  /**
   * Takes rows of keys and a value for each aggregate. Gives a row of the same shape for each
   * group, with the place of its first row.
   */
  public Rows group(Rows input) {
    waiting.add(new Part(input, 0));
    return Rows.concat(() -> waiting.isEmpty() ? null : group(waiting.pop()));
  }

  private Rows group(Part part) throws IOException {
    memory.close();
    Map<Object, Group> groups = new LinkedHashMap<>();
    Map<Integer, SpillFile.Run> overflow = new HashMap<>();
    for (Row row = part.rows.next(); row != null; row = part.rows.next()) {
      Object key = Ordering.key(row.values(), keyCount);
      Group group = groups.get(key);
      if (group == null) {
        if (!overflow.isEmpty() || (memory.isFull() && !groups.isEmpty())) {
          overflow.computeIfAbsent(partOf(key, part.depth), _ -> spill.newRun()).add(row);
          continue;
        }
        group = begin(row);
        groups.put(key, group);
      }
      accumulate(group, row);
    }
    for (SpillFile.Run run : overflow.values()) {
      waiting.push(new Part(run.finish(), part.depth + 1));
    }
    Iterator<Group> rest = groups.values().iterator();
    return () -> {
      if (rest.hasNext()) {
        return finish(rest.next());
      }
      groups.clear();
      return null;
    };
  }

  private static int partOf(Object key, int depth) {
    return Integer.rotateLeft(key.hashCode() * 0x9E3779B1, depth * PART_BITS)
        >>> (Integer.SIZE - PART_BITS);
  }

  private Group begin(Row row) {
    @Nullable Object[] cells = new Object[keyCount + aggregates.size()];
    System.arraycopy(row.values(), 0, cells, 0, keyCount);
    for (int i = 0; i < aggregates.size(); i++) {
      cells[keyCount + i] = aggregates.get(i).create(memory);
    }
    memory.add(row.size() + Sizes.ENTRY + (long) ACCUMULATOR_BYTES * aggregates.size());
    return new Group(cells, row.place());
  }

  private void accumulate(Group group, Row row) {
    try {
      for (int i = keyCount; i < group.cells.length; i++) {
        Object value = row.values()[i];
        if (value != null) {
          ((Accumulator) requireNonNull(group.cells[i])).add(value);
        }
      }
    } catch (BadDataException fault) {
      throw fault.at(row.place());
    }
  }

  private Row finish(Group group) {
    try {
      for (int i = keyCount; i < group.cells.length; i++) {
        group.cells[i] = ((Accumulator) requireNonNull(group.cells[i])).result();
      }
      return new Row(group.cells, group.place);
    } catch (BadDataException fault) {
      throw fault.at(group.place);
    }
  }

  @Override
  public void close() throws IOException {
    memory.close();
    spill.close();
  }
}
