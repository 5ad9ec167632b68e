package dev.runnel.records.sql.runtime;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** A stable sort that writes sorted runs to disk when memory is short, and merges them. */
public final class Sorter implements Closeable {
  private static final int RUNS_MERGED_AT_ONCE = 128;
  private static final int SLACK = 1024;

  private final Comparator<Row> order;
  private final long wanted;
  private final Reservation memory;
  private final SpillFile spill = new SpillFile();
  private final List<Row> buffer = new ArrayList<>();
  private List<Rows> runs = new ArrayList<>();
  private @Nullable Row lastWanted;

  /** Only the first {@code wanted} rows are sure to come out. */
  public Sorter(Comparator<Row> order, long wanted, Reservation memory) {
    this.order = order;
    this.wanted = wanted;
    this.memory = memory;
  }

  public Rows sort(Rows input) throws IOException {
    for (Row row = input.next(); row != null; row = input.next()) {
      if (lastWanted == null || order.compare(row, lastWanted) < 0) {
        add(row);
      }
    }
    sortBuffer();
    if (runs.isEmpty()) {
      return Rows.of(buffer);
    }
    runs.add(Rows.of(buffer));
    while (runs.size() > RUNS_MERGED_AT_ONCE) {
      List<Rows> longer = new ArrayList<>();
      for (int i = 0; i < runs.size(); i += RUNS_MERGED_AT_ONCE) {
        longer.add(write(merge(runs.subList(i, Math.min(i + RUNS_MERGED_AT_ONCE, runs.size())))));
      }
      runs = longer;
    }
    return merge(runs);
  }

  private void add(Row row) throws IOException {
    buffer.add(row);
    memory.add(row.size());
    if ((buffer.size() - SLACK) / 2 > wanted) {
      sortBuffer();
      lastWanted = buffer.get((int) wanted);
      buffer.subList((int) wanted, buffer.size()).clear();
      memory.close();
      buffer.forEach(kept -> memory.add(kept.size()));
    } else if (memory.isFull()) {
      sortBuffer();
      runs.add(write(Rows.of(buffer)));
      buffer.clear();
      memory.close();
    }
  }

  private void sortBuffer() {
    Row[] rows = buffer.toArray(Row[]::new);
    Arrays.parallelSort(rows, order);
    buffer.clear();
    Collections.addAll(buffer, rows);
  }

  private Rows write(Rows rows) throws IOException {
    SpillFile.Run run = spill.newRun();
    for (Row row = rows.next(); row != null; row = rows.next()) {
      run.add(row);
    }
    return run.finish();
  }

  private Rows merge(List<Rows> sorted) throws IOException {
    record Head(Row row, int run) {}
    PriorityQueue<Head> heads =
        new PriorityQueue<>(Comparator.comparing(Head::row, order).thenComparingInt(Head::run));
    for (int run = 0; run < sorted.size(); run++) {
      Row first = sorted.get(run).next();
      if (first != null) {
        heads.add(new Head(first, run));
      }
    }
    return () -> {
      Head least = heads.poll();
      if (least == null) {
        return null;
      }
      Row following = sorted.get(least.run).next();
      if (following != null) {
        heads.add(new Head(following, least.run));
      }
      return least.row;
    };
  }

  @Override
  public void close() throws IOException {
    buffer.clear();
    memory.close();
    spill.close();
  }
}
