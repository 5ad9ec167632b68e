package dev.runnel.records.sql.relation;

import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.sql.runtime.Execution;
import dev.runnel.records.sql.runtime.Reservation;
import dev.runnel.records.sql.runtime.Row;
import dev.runnel.records.sql.runtime.Rows;
import dev.runnel.records.sql.runtime.Sizes;
import dev.runnel.records.sql.scalar.Evaluator;
import dev.runnel.records.sql.scalar.Faults;
import dev.runnel.records.sql.scalar.Term;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlInOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.jspecify.annotations.Nullable;

/** A query inside an expression. It runs once for each set of outer values that it depends on. */
final class Subquery implements Evaluator {
  /**
   * What the subquery's rows say about the values on the left of an IN or SOME, if there are any.
   */
  @FunctionalInterface
  interface Answer {
    @Nullable Object to(@Nullable Object[] operands);
  }

  private final RexSubQuery source;
  private final Relation relation;
  private final Evaluator[] operands;
  private final Set<Integer> variables;
  private final List<Correlations.Use> uses;

  private record Known(Map<Object, Answer> answers, Reservation memory) {}

  private Subquery(
      RexSubQuery source,
      Relation relation,
      List<Term> operands,
      Set<Integer> variables,
      List<Correlations.Use> uses) {
    this.source = source;
    this.relation = relation;
    this.operands = Term.evaluators(operands);
    this.variables = variables;
    this.uses = uses;
  }

  static Term compile(
      RexSubQuery source,
      List<Term> operands,
      List<DataType> outerColumns,
      RelationCompiler compiler) {
    if (!Set.of(SqlKind.EXISTS, SqlKind.SCALAR_QUERY, SqlKind.IN, SqlKind.SOME)
        .contains(source.getKind())) {
      throw Faults.unsupported(source.getOperator().getName() + " of a query");
    }
    Map<Correlations.Use, RelDataType> uses = Correlations.of(source.rel);
    Set<Integer> variables = new HashSet<>();
    for (Correlations.Use use : uses.keySet()) {
      if (!compiler.binds(use.variable())) {
        if (use.column() >= outerColumns.size()) {
          throw Faults.unsupported("a correlated subquery in this place");
        }
        variables.add(use.variable());
      }
    }
    Relation relation =
        (uses.isEmpty() ? compiler.outermost() : compiler.inside(variables, outerColumns))
            .compile(source.rel);
    List<Term> sought = new ArrayList<>();
    List<Term> members = new ArrayList<>();
    for (Term operand : operands) {
      List<Term> sides = compiler.casts().compared(operand, relation.column(members.size()));
      sought.add(sides.getFirst());
      members.add(sides.getLast());
    }
    return new Term(
        source.isA(SqlKind.SCALAR_QUERY) ? relation.types().getFirst() : Scalar.BOOLEAN,
        new Subquery(
            source,
            members.isEmpty() ? relation : relation.project(members),
            sought,
            variables,
            List.copyOf(uses.keySet())));
  }

  @Override
  public @Nullable Object evaluate(@Nullable Object[] row, Execution execution) {
    Answer answer =
        uses.isEmpty()
            ? execution.once(this, () -> run(execution, execution.reserve("a subquery")))
            : recall(execution.inside(variables, row));
    return answer.to(Evaluator.evaluateAll(operands, row, execution));
  }

  private Answer recall(Execution execution) {
    Known known =
        execution.once(
            this, () -> new Known(new ConcurrentHashMap<>(), execution.reserve("a subquery")));
    @Nullable Object[] outerValues = new Object[uses.size()];
    for (int i = 0; i < outerValues.length; i++) {
      outerValues[i] = execution.outerRow(uses.get(i).variable())[uses.get(i).column()];
    }
    // Not Ordering.key: 1.0 and 1.00 are equal, yet give different text.
    Object key = Arrays.asList(outerValues);
    Answer answer = known.answers.get(key);
    if (answer != null) {
      return answer;
    }
    try (Reservation memory = execution.reserve("a subquery")) {
      answer = run(execution, memory);
      synchronized (known) {
        if (known.memory.isFull()) {
          known.answers.clear();
          known.memory.close();
        }
        known.memory.add(memory.held() + 2 * Sizes.ENTRY + Sizes.ofRow(outerValues));
        known.answers.put(key, answer);
      }
      return answer;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Answer run(Execution execution, Reservation memory) throws IOException {
    try (RecordStream stream = relation.open(execution)) {
      Rows rows = Rows.of(stream);
      return switch (source.getOperator()) {
        case SqlQuantifyOperator some -> new Members(rows, some.comparisonKind, memory);
        case SqlInOperator _ -> new Members(rows, SqlKind.EQUALS, memory);
        default -> source.isA(SqlKind.EXISTS) ? exists(rows) : single(rows, memory);
      };
    }
  }

  private static Answer exists(Rows rows) throws IOException {
    boolean any = rows.next() != null;
    return _ -> any;
  }

  private static Answer single(Rows rows, Reservation memory) throws IOException {
    Row row = rows.next();
    if (row != null && rows.next() != null) {
      throw new BadDataException(
          "too-many-rows",
          "a subquery that stands for one value gave several rows; add an aggregate or LIMIT 1");
    }
    Object value = row == null ? null : row.values()[0];
    memory.add(Sizes.of(value));
    return _ -> value;
  }
}
