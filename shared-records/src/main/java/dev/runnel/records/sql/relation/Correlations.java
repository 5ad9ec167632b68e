package dev.runnel.records.sql.relation;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;

/** Finds where a query looks at the rows of the queries around it. */
final class Correlations extends RexShuttle {
  /** A column of an outer row. */
  record Use(int variable, int column) {}

  private final Map<Use, RelDataType> found = new LinkedHashMap<>();

  private Correlations() {}

  /** What the relation uses and does not define itself, each with the type that Calcite expects. */
  static Map<Use, RelDataType> of(RelNode relation) {
    Correlations finder = new Correlations();
    relation.accept(finder);
    relation.getInputs().forEach(input -> finder.found.putAll(of(input)));
    Set<CorrelationId> defined = relation.getVariablesSet();
    finder.found.keySet().removeIf(use -> defined.contains(new CorrelationId(use.variable)));
    return finder.found;
  }

  static boolean areIn(RexNode expression) {
    Correlations finder = new Correlations();
    expression.accept(finder);
    return !finder.found.isEmpty();
  }

  @Override
  public RexNode visitFieldAccess(RexFieldAccess access) {
    if (access.getReferenceExpr() instanceof RexCorrelVariable variable) {
      found.put(new Use(variable.id.getId(), access.getField().getIndex()), access.getType());
    }
    return super.visitFieldAccess(access);
  }

  @Override
  public RexNode visitSubQuery(RexSubQuery subquery) {
    found.putAll(of(subquery.rel));
    return super.visitSubQuery(subquery);
  }
}
