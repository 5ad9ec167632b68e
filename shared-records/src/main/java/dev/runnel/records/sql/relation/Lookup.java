package dev.runnel.records.sql.relation;

import dev.runnel.records.sql.runtime.RowIndex;
import dev.runnel.records.sql.scalar.Evaluator;
import dev.runnel.records.sql.scalar.Term;
import dev.runnel.records.sql.scalar.TermCompiler;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/**
 * The part of a correlated subquery that is the same for every outer row. It is worked out once,
 * and indexed by the columns that the subquery equates with outer values.
 */
final class Lookup {
  private Lookup() {}

  static Relation compile(RelNode node, List<RexNode> conditions, RelationCompiler compiler) {
    Relation fixed =
        compiler.outermost().filtered(node, conditions.stream().filter(Lookup::isFixed).toList());
    Equalities equalities =
        new Equalities(
            conditions.stream().filter(condition -> !isFixed(condition)).toList(),
            side -> RelOptUtil.InputFinder.bits(side).isEmpty(),
            Lookup::isFixed);
    TermCompiler terms = compiler.terms(fixed.types());
    Equalities.Keys keys = equalities.compile(terms, terms, 0, compiler.casts());
    Evaluator[] sought = Term.evaluators(keys.sought());
    Evaluator[] held = Term.evaluators(keys.held());
    Relation matching =
        Relation.of(
            fixed.types(),
            execution -> {
              RowIndex index =
                  execution.once(
                      held,
                      () ->
                          Equalities.index(
                              fixed, held, execution, execution.reserve("a correlated subquery")));
              return index
                  .matching(Evaluator.evaluateAll(sought, new Object[0], execution))
                  .toStream(() -> {});
            });
    return compiler.where(matching, equalities.others);
  }

  private static boolean isFixed(RexNode expression) {
    return !Correlations.areIn(expression);
  }
}
