package dev.runnel.records.sql.scalar;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a function takes in one position: any operand is converted to it.
 *
 * @param <T> the class of the values that the function is then given
 */
record Argument<T>(BiFunction<Term, Casts, Term> preparation, @Nullable T whenLeftOut) {
  static final Argument<String> TEXT = of(Scalar.STRING);
  static final Argument<Integer> INT = of(Scalar.INT);
  static final Argument<Long> LONG = of(Scalar.LONG);
  static final Argument<Double> DOUBLE = of(Scalar.DOUBLE);
  static final Argument<BigDecimal> DECIMAL = of(SqlTypes.DECIMAL);
  static final Argument<Boolean> BOOLEAN = of(Scalar.BOOLEAN);
  static final Argument<byte[]> BYTES = of(Scalar.BYTES);
  static final Argument<LocalDate> DATE = of(Scalar.DATE);
  static final Argument<LocalTime> TIME = of(Scalar.TIME);
  static final Argument<Instant> INSTANT = of(Scalar.TIMESTAMP);

  private record Compiled(Object source, Object result) {}

  private static <T> Argument<T> of(DataType type) {
    return new Argument<>((term, casts) -> casts.convert(term, type), null);
  }

  Argument<T> orElse(T value) {
    return new Argument<>(preparation, value);
  }

  /** Text that is compiled, such as a pattern: once if it is a constant, else when it changes. */
  static <T> Argument<T> compiled(BiFunction<String, ZoneId, T> compiler) {
    return new Argument<>(
        (term, casts) -> {
          AtomicReference<@Nullable Compiled> last = new AtomicReference<>();
          return casts
              .convert(term, Scalar.STRING)
              .map(
                  Scalar.STRING,
                  text -> {
                    Compiled known = last.get();
                    if (known == null || !known.source.equals(text)) {
                      known = new Compiled(text, compile(compiler, (String) text, casts.zone()));
                      last.set(known);
                    }
                    return known.result;
                  });
        },
        null);
  }

  private static <T> T compile(BiFunction<String, ZoneId, T> compiler, String text, ZoneId zone) {
    try {
      return compiler.apply(text, zone);
    } catch (IllegalArgumentException e) {
      throw Faults.badArgument(String.valueOf(e.getMessage()));
    }
  }

  Term in(Call call, int index) {
    return index < call.size()
        ? preparation.apply(call.operand(index), call.casts())
        : Term.constant(SqlTypes.NULL, whenLeftOut);
  }

  @SuppressWarnings("unchecked") // The preparation made it so.
  T cast(Object value) {
    return (T) value;
  }
}
