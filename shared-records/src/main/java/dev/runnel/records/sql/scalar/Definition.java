package dev.runnel.records.sql.scalar;

import dev.runnel.records.schema.DataType;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A function: how many operands it takes, the type that it gives, and how a call is compiled. Where
 * standard SQL has the function, Calcite's rules for the first two apply.
 */
public final class Definition {
  static final int MANY = Integer.MAX_VALUE;

  /** A function of three values. */
  @FunctionalInterface
  interface Ternary<A, B, C> {
    @Nullable Object apply(A first, B second, C third);
  }

  private final int least;
  private final int most;
  private final Function<List<DataType>, DataType> result;
  private final Function<Call, Term> compiler;

  Definition(
      int least,
      int most,
      Function<List<DataType>, DataType> result,
      Function<Call, Term> compiler) {
    this.least = least;
    this.most = most;
    this.result = result;
    this.compiler = compiler;
  }

  /** The function or operator of this name, in capitals. */
  public static Optional<Definition> named(String name) {
    return Stream.<Function<String, @Nullable Definition>>of(
            Logic::find,
            Arithmetic::find,
            TextFunctions::find,
            PatternFunctions::find,
            MathFunctions::find,
            DateFunctions::find,
            NestedFunctions::find,
            PathFunctions::find)
        .flatMap(family -> Stream.ofNullable(family.apply(name)))
        .findFirst();
  }

  /** Something that only Calcite's grammar can name, and that Calcite checks. */
  static Definition standard(Function<Call, Term> compiler) {
    return new Definition(0, MANY, SqlTypes::common, compiler);
  }

  /** A function that gives null for null, as do those of two and three arguments. */
  static <A> Definition function(
      DataType result, Argument<A> a, Function<A, ? extends @Nullable Object> body) {
    return strict(
        result, List.of(a), call -> a.in(call, 0).map(result, x -> body.apply(a.cast(x))));
  }

  static <A, B> Definition function(
      DataType result,
      Argument<A> a,
      Argument<B> b,
      BiFunction<A, B, ? extends @Nullable Object> body) {
    return strict(
        result,
        List.of(a, b),
        call ->
            a.in(call, 0)
                .combine(b.in(call, 1), result, (x, y) -> body.apply(a.cast(x), b.cast(y))));
  }

  static <A, B, C> Definition function(
      DataType result, Argument<A> a, Argument<B> b, Argument<C> c, Ternary<A, B, C> body) {
    record Rest(Object second, Object third) {}
    return strict(
        result,
        List.of(a, b, c),
        call ->
            a.in(call, 0)
                .combine(
                    b.in(call, 1).combine(c.in(call, 2), result, Rest::new),
                    result,
                    (x, rest) ->
                        body.apply(
                            a.cast(x), b.cast(((Rest) rest).second), c.cast(((Rest) rest).third))));
  }

  private static Definition strict(
      DataType result, List<Argument<?>> arguments, Function<Call, Term> compiler) {
    int required = (int) arguments.stream().filter(each -> each.whenLeftOut() == null).count();
    return new Definition(required, arguments.size(), _ -> result, compiler);
  }

  /** This function, and another of the same name that takes more operands. */
  Definition or(Definition longer) {
    return new Definition(
        least,
        longer.most,
        types -> (types.size() <= most ? this : longer).resultFor(types),
        call -> (call.size() <= most ? this : longer).compile(call));
  }

  public int leastOperands() {
    return least;
  }

  public int mostOperands() {
    return most;
  }

  public DataType resultFor(List<DataType> operands) {
    return result.apply(operands);
  }

  Term compile(Call call) {
    if (call.size() < least || call.size() > most) {
      throw Faults.unsupported(
          call.source().getOperator().getName() + " with " + call.size() + " operands");
    }
    return compiler.apply(call);
  }
}
