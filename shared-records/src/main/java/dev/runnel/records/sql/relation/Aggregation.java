package dev.runnel.records.sql.relation;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.sql.runtime.Accumulator;
import dev.runnel.records.sql.runtime.Ordering;
import dev.runnel.records.sql.scalar.Casts;
import dev.runnel.records.sql.scalar.Evaluator;
import dev.runnel.records.sql.scalar.Faults;
import dev.runnel.records.sql.scalar.SqlTypes;
import dev.runnel.records.sql.scalar.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;

/**
 * A compiled aggregate function.
 *
 * @param input all that it needs of a row, as one value; null if the row does not count
 */
record Aggregation(Term input, DataType type, Accumulator.Factory factory) {
  static Aggregation count(Term input) {
    return new Aggregation(input, Scalar.LONG, _ -> new Accumulators.Count());
  }

  /** Whether the function keeps its values, and so depends on their order. */
  static boolean collects(SqlAggFunction function) {
    return Set.of("LISTAGG", "STRING_AGG", "GROUP_CONCAT", "ARRAY_AGG", "COLLECT")
        .contains(function.getName());
  }

  Aggregation onlyWhere(Term condition) {
    Evaluator value = input.evaluator();
    Evaluator filtered =
        (row, execution) ->
            condition.evaluator().evaluate(row, execution) instanceof Boolean holds && holds
                ? value.evaluate(row, execution)
                : null;
    return new Aggregation(new Term(input.type(), filtered), type, factory);
  }

  /** A call as the query has it. The order is that of a WITHIN GROUP, over {@code orderValues}. */
  record Request(
      SqlAggFunction function,
      List<Term> arguments,
      boolean distinct,
      RelDataType resultType,
      List<Term> orderValues,
      List<SortKey> order) {
    Aggregation compile(Casts casts) {
      String name = function.getName();
      if (collects(function)) {
        return collecting(casts);
      }
      Aggregation plain = name.equals("COUNT") ? count(together(casts)) : ofOneValue(name, casts);
      return distinct
          ? new Aggregation(
              plain.input,
              plain.type,
              memory -> new Accumulators.Distinct(plain.factory.create(memory), memory))
          : plain;
    }

    private Term together(Casts casts) {
      return arguments.stream()
          .map(casts::comparable)
          .reduce((left, right) -> left.combine(right, left.type(), List::of))
          .orElse(Term.constant(Scalar.BOOLEAN, true));
    }

    private Aggregation ofOneValue(String name, Casts casts) {
      if (arguments.size() != 1) {
        throw Faults.unsupported(name);
      }
      Term value = casts.comparable(arguments.getFirst());
      DataType type = SqlTypes.ofSql(resultType);
      return switch (name) {
        case "MIN", "EVERY", "BOOL_AND" ->
            reducing(value, (a, b) -> Ordering.compare(b, a) < 0 ? b : a);
        case "MAX", "SOME", "BOOL_OR" ->
            reducing(value, (a, b) -> Ordering.compare(b, a) > 0 ? b : a);
        case "ANY_VALUE" -> reducing(value, (first, _) -> first);
        case "SUM", "$SUM0", "AVG" -> sum(name, value, type, casts);
        case "VAR_POP", "VAR_SAMP", "VARIANCE", "STDDEV_POP", "STDDEV_SAMP", "STDDEV" ->
            new Aggregation(
                casts.convert(
                    value, SqlTypes.isApproximate(type) ? Scalar.DOUBLE : SqlTypes.DECIMAL),
                type,
                _ -> new Spread(type, !name.endsWith("_POP"), name.startsWith("STDDEV")));
        default -> throw Faults.unsupported(name);
      };
    }

    private static Aggregation reducing(Term value, BinaryOperator<Object> reduction) {
      return new Aggregation(value, value.type(), _ -> new Accumulators.Reduction(reduction));
    }

    private static Aggregation sum(String name, Term value, DataType type, Casts casts) {
      Accumulators.Total total =
          switch (name) {
            case "AVG" -> Accumulators.Total.MEAN;
            case "SUM" -> Accumulators.Total.SUM;
            default -> Accumulators.Total.SUM_OR_ZERO;
          };
      if (SqlTypes.isWhole(type)) {
        Term whole = SqlTypes.isWhole(value.type()) ? value : casts.convert(value, Scalar.LONG);
        return new Aggregation(whole, type, _ -> new Accumulators.WholeSum(total, type));
      }
      if (SqlTypes.isApproximate(type)) {
        return new Aggregation(
            casts.convert(value, Scalar.DOUBLE),
            Scalar.DOUBLE,
            _ -> new Accumulators.DoubleSum(total));
      }
      DataType.Decimal exact =
          type instanceof DataType.Decimal decimal ? decimal : SqlTypes.DECIMAL;
      return new Aggregation(
          casts.convert(value, exact),
          exact,
          _ -> new Accumulators.DecimalSum(total, exact.scale()));
    }

    /** Each row gives its order values, then the element, then any separator. */
    private Aggregation collecting(Casts casts) {
      boolean asText = SqlTypes.ofSql(resultType) == Scalar.STRING;
      List<Term> parts = new ArrayList<>(orderValues);
      arguments.forEach(
          argument -> parts.add(asText ? casts.convert(argument, Scalar.STRING) : argument));
      Evaluator[] evaluators = Term.evaluators(parts);
      DataType type = asText ? Scalar.STRING : new DataType.ArrayOf(arguments.getFirst().type());
      return new Aggregation(
          new Term(
              type,
              (row, execution) -> Arrays.asList(Evaluator.evaluateAll(evaluators, row, execution))),
          type,
          memory -> new Collector(order, distinct, asText, memory));
    }
  }
}
