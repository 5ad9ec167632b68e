package dev.runnel.records.sql.relation;

import static java.util.Objects.requireNonNull;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.sql.runtime.Rows;
import dev.runnel.records.sql.scalar.Casts;
import dev.runnel.records.sql.scalar.Evaluator;
import dev.runnel.records.sql.scalar.Faults;
import dev.runnel.records.sql.scalar.SqlTypes;
import dev.runnel.records.sql.scalar.Term;
import dev.runnel.records.sql.scalar.TermCompiler;
import dev.runnel.records.stream.RecordStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/** Compiles Calcite's tree of relational operators, as it comes from the converter. */
public final class RelationCompiler {
  private final Schema input;
  private final List<DataType> parameters;
  private final Casts casts;
  private final Map<Integer, List<DataType>> outerRows;

  public RelationCompiler(Schema input, List<DataType> parameters, Casts casts) {
    this(input, parameters, casts, Map.of());
  }

  private RelationCompiler(
      Schema input,
      List<DataType> parameters,
      Casts casts,
      Map<Integer, List<DataType>> outerRows) {
    this.input = input;
    this.parameters = parameters;
    this.casts = casts;
    this.outerRows = outerRows;
  }

  /** The whole query, without the columns that only its ORDER BY needs. */
  public Relation compile(RelRoot root) {
    Relation all = compile(root.rel);
    return all.project(root.fields.leftList().stream().map(all::column).toList());
  }

  Relation compile(RelNode node) {
    if (isRepeated() && Correlations.of(node).isEmpty()) {
      return filtered(node, List.of());
    }
    return switch (node) {
      case TableScan _ -> Relation.input(input);
      case Values values -> values(values);
      case Project project -> project(project);
      case Filter filter ->
          filtered(filter.getInput(), RelOptUtil.conjunctions(filter.getCondition()));
      case Join join -> Joins.join(join, List.of(), this);
      case Correlate correlate -> Joins.lateral(correlate, this);
      case Uncollect uncollect -> Joins.unnest(uncollect, compile(uncollect.getInput()));
      case Aggregate aggregate -> Grouping.compile(aggregate, compile(aggregate.getInput()), casts);
      case Sort sort -> Sorting.compile(sort, compile(sort.getInput()), this);
      case SetOp operation ->
          SetOperations.compile(
              operation, operation.getInputs().stream().map(this::compile).toList(), casts);
      default -> throw Faults.unsupported(node.getRelTypeName().replace("Logical", ""));
    };
  }

  /** The rows of the node for which all the conditions hold. */
  Relation filtered(RelNode node, List<RexNode> conditions) {
    if (isRepeated() && Correlations.of(node).isEmpty()) {
      return Lookup.compile(node, conditions, this);
    }
    if (node instanceof Join join && join.getJoinType() == JoinRelType.INNER) {
      Map<Boolean, List<RexNode>> withSubquery =
          conditions.stream().collect(Collectors.partitioningBy(RelationCompiler::hasSubquery));
      return where(
          Joins.join(join, requireNonNull(withSubquery.get(false)), this),
          requireNonNull(withSubquery.get(true)));
    }
    return where(compile(node), conditions);
  }

  Relation where(Relation relation, List<RexNode> conditions) {
    return conditions.isEmpty()
        ? relation
        : relation.filter(terms(relation.types()).allOf(conditions));
  }

  static boolean hasSubquery(RexNode expression) {
    return RexUtil.SubQueryFinder.find(expression) != null;
  }

  private Relation project(Project project) {
    Map<RexNode, Term> windowed = new HashMap<>();
    Relation source = Windows.addTo(compile(project.getInput()), project, windowed, this);
    return source.project(
        terms(source.types(), windowed).compile(project.getProjects()),
        project.getRowType().getFieldNames());
  }

  private Relation values(Values values) {
    List<DataType> types =
        values.getRowType().getFieldList().stream()
            .map(field -> SqlTypes.ofSql(field.getType()))
            .toList();
    TermCompiler literals = terms(List.of());
    List<Evaluator[]> tuples = new ArrayList<>();
    for (List<RexLiteral> tuple : values.getTuples()) {
      tuples.add(
          IntStream.range(0, types.size())
              .mapToObj(
                  i -> casts.convert(literals.compile(tuple.get(i)), types.get(i)).evaluator())
              .toArray(Evaluator[]::new));
    }
    return Relation.of(
        types,
        execution -> {
          List<@Nullable Object[]> rows = new ArrayList<>();
          tuples.forEach(tuple -> rows.add(Evaluator.evaluateAll(tuple, new Object[0], execution)));
          return RecordStream.of(Rows.UNNAMED, rows);
        });
  }

  TermCompiler terms(List<DataType> columns) {
    return terms(columns, Map.of());
  }

  private TermCompiler terms(List<DataType> columns, Map<RexNode, Term> windowed) {
    return new TermCompiler(
        columns,
        casts,
        node ->
            switch (node) {
              case RexDynamicParam marker ->
                  new Term(
                      parameters.get(marker.getIndex()),
                      (_, run) -> run.parameter(marker.getIndex()));
              case RexFieldAccess access
                  when access.getReferenceExpr() instanceof RexCorrelVariable outer ->
                  outerColumn(outer.id.getId(), access.getField().getIndex());
              case RexSubQuery subquery ->
                  Subquery.compile(
                      subquery,
                      terms(columns, windowed).compile(subquery.getOperands()),
                      columns,
                      this);
              default ->
                  Optional.ofNullable(windowed.get(node))
                      .orElseThrow(() -> Faults.unsupported("the expression " + node));
            });
  }

  private Term outerColumn(int variable, int column) {
    return new Term(
        requireNonNull(outerRows.get(variable)).get(column),
        (_, execution) -> execution.outerRow(variable)[column]);
  }

  Casts casts() {
    return casts;
  }

  /** Whether what is compiled here runs once for each row of another query. */
  private boolean isRepeated() {
    return !outerRows.isEmpty();
  }

  boolean binds(int variable) {
    return outerRows.containsKey(variable);
  }

  /** A compiler for a query in which the variables stand for a row of these columns. */
  RelationCompiler inside(Set<Integer> variables, List<DataType> columns) {
    Map<Integer, List<DataType>> all = new HashMap<>(outerRows);
    variables.forEach(variable -> all.put(variable, columns));
    return new RelationCompiler(input, parameters, casts, all);
  }

  /** A compiler for what runs only once. */
  RelationCompiler outermost() {
    return new RelationCompiler(input, parameters, casts);
  }
}
