package dev.runnel.records.sql.relation;

import static java.util.Objects.requireNonNull;

import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.sql.scalar.Casts;
import dev.runnel.records.sql.scalar.Faults;
import dev.runnel.records.sql.scalar.Term;
import dev.runnel.records.sql.scalar.TermCompiler;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Which rows of its partition a window function sees from a row: from a start up to an end. */
final class Frame {
  @FunctionalInterface
  private interface Bound {
    int at(Partition partition, int row);
  }

  private final RexWindow window;
  private final Bound start;
  private final Bound end;

  /** Adds the values that the bounds need to {@code columns}. */
  Frame(RexWindow window, Columns columns, TermCompiler terms, Casts casts, RexBuilder builder) {
    if (window.getExclude() != RexWindowExclusion.EXCLUDE_NO_OTHER) {
      throw Faults.unsupported("EXCLUDE in a window");
    }
    this.window = window;
    BiFunction<RexWindowBound, Boolean, Bound> compile =
        (bound, isEnd) -> {
          if (bound.isUnbounded()) {
            return bound.isPreceding() ? (_, _) -> 0 : (partition, _) -> partition.size();
          }
          if (window.isRows()) {
            return byRows(bound, isEnd, columns, terms, casts);
          }
          if (bound.isCurrentRow()) {
            return isEnd ? Partition::afterPeers : Partition::firstPeer;
          }
          RexFieldCollation key = window.orderKeys.getFirst();
          RexNode value = requireNonNull(key.left);
          SqlOperator towards =
              bound.isPreceding() == key.getDirection().isDescending()
                  ? SqlStdOperatorTable.PLUS
                  : SqlStdOperatorTable.MINUS;
          RexNode offset = requireNonNull(bound.getOffset());
          RexNode edge =
              SqlTypeUtil.isNumeric(value.getType())
                  ? builder.makeCall(towards, value, offset)
                  : builder.makeCall(value.getType(), towards, List.of(value, offset));
          List<Term> sides = casts.compared(terms.compile(value), terms.compile(edge));
          SortKey order =
              SortKey.of(columns.add(sides.getFirst()), key.getDirection(), key.getNullDirection());
          return byRange(order, columns.add(sides.getLast()), isEnd);
        };
    start = compile.apply(window.getLowerBound(), false);
    end = compile.apply(window.getUpperBound(), true);
  }

  private static Bound byRows(
      RexWindowBound bound, boolean isEnd, Columns columns, TermCompiler terms, Casts casts) {
    RexNode offset = bound.getOffset();
    int column =
        columns.add(
            offset == null
                ? Term.constant(Scalar.INT, 0)
                : casts.convert(terms.compile(offset), Scalar.INT));
    long sign = bound.isPreceding() ? -1 : 1;
    return (partition, row) -> {
      if (partition.value(row, column) instanceof Integer rows && rows >= 0) {
        return Math.clamp(row + sign * rows + (isEnd ? 1 : 0), 0, partition.size());
      }
      throw Faults.badArgument("a window's number of rows is null or negative; give 0 or more");
    };
  }

  private static Bound byRange(SortKey key, int edgeColumn, boolean isEnd) {
    return (partition, row) -> {
      Object edge = partition.value(row, edgeColumn);
      return partition.firstWhere(
          other -> key.compare(partition.value(other, key.column()), edge) >= (isEnd ? 1 : 0));
    };
  }

  int start(Partition partition, int row) {
    return start.at(partition, row);
  }

  /** The position after the last row. */
  int end(Partition partition, int row) {
    return end.at(partition, row);
  }

  /** Whether each row's frame holds the next row's. */
  boolean shrinks() {
    return window.getUpperBound().isUnbounded() && !window.getLowerBound().isUnbounded();
  }
}
