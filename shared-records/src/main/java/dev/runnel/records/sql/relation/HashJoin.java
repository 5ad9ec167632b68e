package dev.runnel.records.sql.relation;

import static java.util.Objects.requireNonNull;

import dev.runnel.records.sql.runtime.Execution;
import dev.runnel.records.sql.runtime.Reservation;
import dev.runnel.records.sql.runtime.Row;
import dev.runnel.records.sql.runtime.RowIndex;
import dev.runnel.records.sql.runtime.Rows;
import dev.runnel.records.sql.scalar.Evaluator;
import dev.runnel.records.sql.scalar.Faults;
import dev.runnel.records.sql.scalar.Term;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.calcite.rel.core.JoinRelType;
import org.jspecify.annotations.Nullable;

/** Joins rows to those of an indexed right side. With no keys, every pair is tried. */
final class HashJoin implements Relation.Operator {
  private final JoinRelType kind;
  private final int leftWidth;
  private final Relation right;
  private final Evaluator[] leftKeys;
  private final Evaluator[] rightKeys;
  private final Evaluator condition;

  HashJoin(
      JoinRelType kind, int leftWidth, Relation right, Equalities.Keys keys, Evaluator condition) {
    this.kind = kind;
    this.leftWidth = leftWidth;
    this.right = right;
    this.leftKeys = Term.evaluators(keys.sought());
    this.rightKeys = Term.evaluators(keys.held());
    this.condition = condition;
  }

  @Override
  public Rows apply(Rows left, Execution execution, List<Closeable> resources) throws IOException {
    Reservation memory = execution.reserve("the right side of a join");
    resources.add(memory::close);
    return new Probe(left, Equalities.index(right, rightKeys, execution, memory), execution);
  }

  private final class Probe implements Rows {
    private final Rows left;
    private final RowIndex index;
    private final Execution execution;
    private final BitSet matchedOnRight = new BitSet();
    private @Nullable Row current;
    private boolean currentMatched;
    private int candidate = RowIndex.END;
    private int unmatchedFrom;

    Probe(Rows left, RowIndex index, Execution execution) {
      this.left = left;
      this.index = index;
      this.execution = execution;
    }

    @Override
    public @Nullable Row next() throws IOException {
      while (current != null || advance()) {
        Row row = requireNonNull(current);
        Row joined = nextMatch(row);
        if (joined != null) {
          return joined;
        }
        current = null;
        if (!currentMatched && kind.generatesNullsOnRight()) {
          return new Row(
              Arrays.copyOf(row.values(), leftWidth + right.types().size()), row.place());
        }
      }
      return kind.generatesNullsOnLeft() ? nextUnmatched() : null;
    }

    private boolean advance() throws IOException {
      Row row = left.next();
      if (row != null) {
        candidate = index.first(Equalities.evaluate(leftKeys, row, execution));
        currentMatched = false;
        current = row;
      }
      return row != null;
    }

    private @Nullable Row nextMatch(Row row) {
      while (candidate != RowIndex.END) {
        int position = candidate;
        candidate = index.after(position);
        @Nullable Object[] both = Row.concat(row.values(), index.row(position).values());
        try {
          if (condition.evaluate(both, execution) instanceof Boolean holds && holds) {
            currentMatched = true;
            matchedOnRight.set(position);
            return new Row(both, row.place());
          }
        } catch (RuntimeException e) {
          throw Faults.ofData(e).at(row.place());
        }
      }
      return null;
    }

    private @Nullable Row nextUnmatched() {
      int position = matchedOnRight.nextClearBit(unmatchedFrom);
      if (position >= index.size()) {
        return null;
      }
      unmatchedFrom = position + 1;
      Row row = index.row(position);
      return new Row(Row.concat(new Object[leftWidth], row.values()), row.place());
    }
  }
}
