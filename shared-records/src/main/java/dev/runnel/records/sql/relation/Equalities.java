package dev.runnel.records.sql.relation;

import dev.runnel.records.sql.runtime.Execution;
import dev.runnel.records.sql.runtime.Reservation;
import dev.runnel.records.sql.runtime.Row;
import dev.runnel.records.sql.runtime.RowIndex;
import dev.runnel.records.sql.runtime.Rows;
import dev.runnel.records.sql.scalar.Casts;
import dev.runnel.records.sql.scalar.Evaluator;
import dev.runnel.records.sql.scalar.Faults;
import dev.runnel.records.sql.scalar.Term;
import dev.runnel.records.sql.scalar.TermCompiler;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Conditions sorted into equalities between two sides, which a hash table can answer, and others.
 */
final class Equalities {
  final List<RexNode> others = new ArrayList<>();
  private final List<RexNode> sought = new ArrayList<>();
  private final List<RexNode> held = new ArrayList<>();

  /** The two sides of each equality, in one type. */
  record Keys(List<Term> sought, List<Term> held) {}

  Equalities(List<RexNode> conditions, Predicate<RexNode> isSought, Predicate<RexNode> isHeld) {
    for (RexNode condition : conditions) {
      if (condition instanceof RexCall call
          && call.isA(SqlKind.EQUALS)
          && !RelationCompiler.hasSubquery(call)) {
        List<RexNode> sides =
            isSought.test(call.getOperands().getFirst())
                ? call.getOperands()
                : call.getOperands().reversed();
        if (isSought.test(sides.getFirst()) && isHeld.test(sides.getLast())) {
          sought.add(sides.getFirst());
          held.add(sides.getLast());
          continue;
        }
      }
      others.add(condition);
    }
  }

  /** The held sides lie {@code offset} columns to the right of where their compiler has them. */
  Keys compile(TermCompiler soughtTerms, TermCompiler heldTerms, int offset, Casts casts) {
    Keys keys = new Keys(new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < sought.size(); i++) {
      List<Term> sides =
          casts.compared(
              soughtTerms.side(sought.get(i)), heldTerms.side(RexUtil.shift(held.get(i), -offset)));
      keys.sought.add(sides.getFirst());
      keys.held.add(sides.getLast());
    }
    return keys;
  }

  static RowIndex index(
      Relation relation, Evaluator[] keys, Execution execution, Reservation memory)
      throws IOException {
    RowIndex index = new RowIndex(memory);
    try (RecordStream stream = relation.open(execution)) {
      Rows rows = Rows.of(stream);
      for (Row row = rows.next(); row != null; row = rows.next()) {
        index.add(evaluate(keys, row, execution), row);
      }
    }
    return index;
  }

  static @Nullable Object[] evaluate(Evaluator[] evaluators, Row row, Execution execution) {
    try {
      return Evaluator.evaluateAll(evaluators, row.values(), execution);
    } catch (RuntimeException e) {
      throw Faults.ofData(e).at(row.place());
    }
  }
}
