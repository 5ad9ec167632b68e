package dev.runnel.records.sql.scalar;

import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import java.time.DateTimeException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A compiled expression, and the type of its values. */
public record Term(DataType type, Evaluator evaluator) {
  public static Term constant(DataType type, @Nullable Object value) {
    return new Term(type, new Evaluator.Constant(value));
  }

  public static Term column(List<DataType> types, int position) {
    return new Term(types.get(position), new Evaluator.Column(position));
  }

  public static Evaluator[] evaluators(List<Term> terms) {
    return terms.stream().map(Term::evaluator).toArray(Evaluator[]::new);
  }

  public static List<DataType> types(List<Term> terms) {
    return terms.stream().map(Term::type).toList();
  }

  /** The value, if it is the same for every row and not null. */
  public Optional<Object> constant() {
    return evaluator instanceof Evaluator.Constant(Object value)
        ? Optional.ofNullable(value)
        : Optional.empty();
  }

  /** A function of this term's value, which is worked out now if it can be. Null gives null. */
  public Term map(DataType result, Function<Object, ? extends @Nullable Object> function) {
    if (evaluator instanceof Evaluator.Constant(Object value)) {
      try {
        return constant(result, value == null ? null : function.apply(value));
      } catch (BadDataException | ArithmeticException | DateTimeException _) {
        // It is a fault only if some row reaches it.
      }
    }
    return new Term(
        result,
        (row, execution) -> {
          Object value = evaluator.evaluate(row, execution);
          return value == null ? null : function.apply(value);
        });
  }

  /** A function of two values. If either is null, so is the result. */
  public Term combine(
      Term other,
      DataType result,
      BiFunction<Object, Object, ? extends @Nullable Object> function) {
    Object fixed = other.constant().orElse(null);
    if (fixed != null) {
      return map(result, value -> function.apply(value, fixed));
    }
    Evaluator second = other.evaluator;
    return new Term(
        result,
        (row, execution) -> {
          Object left = evaluator.evaluate(row, execution);
          Object right = left == null ? null : second.evaluate(row, execution);
          return left == null || right == null ? null : function.apply(left, right);
        });
  }
}
