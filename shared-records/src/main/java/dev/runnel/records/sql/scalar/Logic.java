package dev.runnel.records.sql.scalar;

import static dev.runnel.records.schema.DataType.Scalar.BOOLEAN;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.sql.runtime.Ordering;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Comparisons, three-valued logic, and the functions that choose among their operands. */
public final class Logic {
  private Logic() {}

  static @Nullable Definition find(String name) {
    return switch (name) {
      case "=", "<>", "!=", "<", "<=", ">", ">=" -> Definition.standard(Logic::comparison);
      case "AND" -> Definition.standard(call -> connective(call.operands(BOOLEAN), false));
      case "OR" -> Definition.standard(call -> connective(call.operands(BOOLEAN), true));
      case "NOT" -> Definition.function(BOOLEAN, Argument.BOOLEAN, flag -> !flag);
      case "IS NULL", "IS UNKNOWN" -> is(null, true);
      case "IS NOT NULL", "IS NOT UNKNOWN" -> is(null, false);
      case "IS TRUE" -> is(true, true);
      case "IS NOT TRUE" -> is(true, false);
      case "IS FALSE" -> is(false, true);
      case "IS NOT FALSE" -> is(false, false);
      case "ISNULL" -> is(null, true);
      case "IS DISTINCT FROM" -> Definition.standard(call -> alike(call, false));
      case "IS NOT DISTINCT FROM" -> Definition.standard(call -> alike(call, true));
      case "CASE" -> Definition.standard(Logic::choice);
      case "IF" -> new Definition(3, 3, all -> SqlTypes.common(all.subList(1, 3)), Logic::choice);
      case "COALESCE" -> Definition.standard(Logic::firstPresent);
      case "IFNULL", "NVL" -> new Definition(2, 2, SqlTypes::common, Logic::firstPresent);
      case "NULLIF" -> Definition.standard(Logic::nullIf);
      case "GREATEST" -> extreme(1);
      case "LEAST" -> extreme(-1);
      default -> null;
    };
  }

  /** Whether a comparison holds, given the sign of the difference between its sides. */
  public static IntPredicate test(SqlKind comparison) {
    return switch (comparison) {
      case EQUALS -> sign -> sign == 0;
      case NOT_EQUALS -> sign -> sign != 0;
      case LESS_THAN -> sign -> sign < 0;
      case LESS_THAN_OR_EQUAL -> sign -> sign <= 0;
      case GREATER_THAN -> sign -> sign > 0;
      case GREATER_THAN_OR_EQUAL -> sign -> sign >= 0;
      default -> throw Faults.unsupported(comparison.sql);
    };
  }

  private static Term comparison(Call call) {
    IntPredicate holds = test(call.source().getKind());
    List<Term> sides = call.casts().compared(call.operand(0), call.operand(1));
    return sides
        .getFirst()
        .combine(sides.getLast(), BOOLEAN, (a, b) -> holds.test(Ordering.compare(a, b)));
  }

  /** OR, which a true operand decides, or AND, which a false one does. */
  public static Term connective(List<Term> operands, boolean deciding) {
    Evaluator[] all = Term.evaluators(operands);
    return new Term(
        BOOLEAN,
        (row, execution) -> {
          boolean unknown = false;
          for (Evaluator operand : all) {
            Object value = operand.evaluate(row, execution);
            if (value == null) {
              unknown = true;
            } else if ((Boolean) value == deciding) {
              return value;
            }
          }
          return unknown ? null : !deciding;
        });
  }

  private static Definition is(@Nullable Boolean expected, boolean outcome) {
    return new Definition(
        1,
        1,
        _ -> BOOLEAN,
        call -> {
          Evaluator operand =
              (expected == null ? call.operand(0) : call.operand(0, BOOLEAN)).evaluator();
          return new Term(
              BOOLEAN,
              (row, execution) ->
                  Objects.equals(expected, operand.evaluate(row, execution)) == outcome);
        });
  }

  private static Term alike(Call call, boolean outcome) {
    Evaluator[] sides = Term.evaluators(call.casts().compared(call.operand(0), call.operand(1)));
    Comparator<@Nullable Object> order = Comparator.nullsLast(Ordering::compare);
    return new Term(
        BOOLEAN,
        (row, execution) ->
            (order.compare(sides[0].evaluate(row, execution), sides[1].evaluate(row, execution))
                    == 0)
                == outcome);
  }

  /** Conditions and results in turn, then the result for when none holds. */
  private static Term choice(Call call) {
    int last = call.size() - 1;
    IntPredicate isResult = index -> index % 2 == 1 || index == last;
    DataType type =
        SqlTypes.common(
            IntStream.range(0, call.size())
                .filter(isResult)
                .mapToObj(i -> call.operand(i).type())
                .toList());
    Evaluator[] parts =
        IntStream.range(0, call.size())
            .mapToObj(i -> call.operand(i, isResult.test(i) ? type : BOOLEAN).evaluator())
            .toArray(Evaluator[]::new);
    return new Term(
        type,
        (row, execution) -> {
          for (int i = 0; i < last; i += 2) {
            if (parts[i].evaluate(row, execution) instanceof Boolean holds && holds) {
              return parts[i + 1].evaluate(row, execution);
            }
          }
          return parts[last].evaluate(row, execution);
        });
  }

  private static Term firstPresent(Call call) {
    DataType type = SqlTypes.common(Term.types(call.operands()));
    Evaluator[] all = Term.evaluators(call.operands(type));
    return new Term(
        type,
        (row, execution) -> {
          Object value = null;
          for (int i = 0; value == null && i < all.length; i++) {
            value = all[i].evaluate(row, execution);
          }
          return value;
        });
  }

  private static Term nullIf(Call call) {
    Evaluator same = alike(call, true).evaluator();
    Evaluator first = call.operand(0).evaluator();
    return new Term(
        call.operand(0).type(),
        (row, execution) ->
            same.evaluate(row, execution) instanceof Boolean equal && equal
                ? null
                : first.evaluate(row, execution));
  }

  private static Definition extreme(int direction) {
    Function<List<DataType>, DataType> typing =
        types -> types.stream().reduce(SqlTypes.NULL, SqlTypes::comparedAs);
    return new Definition(
        1,
        Definition.MANY,
        typing,
        call -> {
          DataType type = typing.apply(Term.types(call.operands()));
          return call.operands(type).stream()
              .reduce(
                  (best, next) ->
                      best.combine(
                          next,
                          type,
                          (a, b) -> Integer.signum(Ordering.compare(b, a)) == direction ? b : a))
              .orElseThrow();
        });
  }
}
