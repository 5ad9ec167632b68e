package dev.runnel.records.sql.scalar;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The arithmetic operators. None wraps round, and none makes an infinity of finite numbers. */
public final class Arithmetic {
  private static final int QUOTIENT_DIGITS = 16;

  private final LongBinaryOperator onWhole;
  private final DoubleBinaryOperator onApproximate;
  private final BinaryOperator<BigDecimal> onDecimal;

  private Arithmetic(
      LongBinaryOperator onWhole,
      DoubleBinaryOperator onApproximate,
      BinaryOperator<BigDecimal> onDecimal) {
    this.onWhole = onWhole;
    this.onApproximate = onApproximate;
    this.onDecimal = onDecimal;
  }

  static @Nullable Definition find(String name) {
    return switch (name) {
      case "+" -> Definition.standard(call -> call.size() == 1 ? call.operand(0) : plus(call));
      case "-" -> Definition.standard(call -> call.size() == 1 ? negate(call) : minus(call));
      case "*" ->
          Definition.standard(
              new Arithmetic(Math::multiplyExact, (a, b) -> a * b, BigDecimal::multiply)::compile);
      case "/" -> Definition.standard(Arithmetic::divide);
      case "MOD", "%" -> Definition.standard(Arithmetic::remainder);
      default -> null;
    };
  }

  private static Term plus(Call call) {
    return DateArithmetic.applies(call)
        ? DateArithmetic.shift(call, 1)
        : new Arithmetic(Math::addExact, Double::sum, BigDecimal::add).compile(call);
  }

  private static Term minus(Call call) {
    return DateArithmetic.applies(call)
        ? DateArithmetic.shift(call, -1)
        : new Arithmetic(Math::subtractExact, (a, b) -> a - b, BigDecimal::subtract).compile(call);
  }

  private static Term negate(Call call) {
    return MathFunctions.keepingType(call, Math::negateExact, x -> -x, BigDecimal::negate);
  }

  private static Term divide(Call call) {
    int scale = call.type() instanceof DataType.Decimal type ? type.scale() : 0;
    return new Arithmetic(
            (a, b) -> Math.divideExact(a, divisor(b)),
            (a, b) -> a / divisor(b),
            (a, b) -> quotient(a, b, scale))
        .compile(call);
  }

  /** At least 16 significant digits, and no more decimals than the result's type has. */
  public static BigDecimal quotient(BigDecimal dividend, BigDecimal divisor, int scale) {
    divisor(divisor.signum());
    int longest = Math.max(dividend.precision(), divisor.precision());
    int digits = longest < QUOTIENT_DIGITS ? QUOTIENT_DIGITS : longest + QUOTIENT_DIGITS;
    BigDecimal quotient = dividend.divide(divisor, new MathContext(digits, RoundingMode.HALF_EVEN));
    return quotient.setScale(Math.clamp(quotient.scale(), 0, scale), RoundingMode.HALF_EVEN);
  }

  private static Term remainder(Call call) {
    // Calcite gives it the divisor's type, which the dividend need not fit.
    DataType wide = SqlTypes.comparedAs(call.operand(0).type(), call.operand(1).type());
    Term remainder =
        new Arithmetic(
                (a, b) -> a % divisor(b),
                (a, b) -> a % divisor(b),
                (a, b) -> {
                  divisor(b.signum());
                  return a.remainder(b);
                })
            .compile(call, wide);
    return SqlTypes.isWhole(wide) ? call.casts().convert(remainder, call.type()) : remainder;
  }

  private static long divisor(long value) {
    if (value == 0) {
      throw Faults.divisionByZero();
    }
    return value;
  }

  private static double divisor(double value) {
    if (value == 0) {
      throw Faults.divisionByZero();
    }
    return value;
  }

  private Term compile(Call call) {
    if (call.source().getType().getIntervalQualifier() != null) {
      // An interval may be scaled by a fraction.
      return compile(call, SqlTypes.DECIMAL)
          .map(
              Scalar.LONG,
              x -> ((BigDecimal) x).setScale(0, RoundingMode.HALF_UP).longValueExact());
    }
    return compile(call, call.type());
  }

  private Term compile(Call call, DataType wanted) {
    DataType type = SqlTypes.isNumber(wanted) ? wanted : SqlTypes.DECIMAL;
    BiFunction<Object, Object, Object> operation =
        switch (type) {
          case Scalar.INT ->
              (a, b) -> Math.toIntExact(onWhole.applyAsLong((Integer) a, (Integer) b));
          case Scalar.LONG -> (a, b) -> onWhole.applyAsLong((Long) a, (Long) b);
          case Scalar.DOUBLE -> (a, b) -> approximate((Double) a, (Double) b, Double.MAX_VALUE);
          case Scalar.FLOAT -> (a, b) -> (float) approximate((Float) a, (Float) b, Float.MAX_VALUE);
          default -> (a, b) -> onDecimal.apply((BigDecimal) a, (BigDecimal) b);
        };
    return call.operand(0, type).combine(call.operand(1, type), type, operation);
  }

  private double approximate(double left, double right, double most) {
    double result = onApproximate.applyAsDouble(left, right);
    if (Math.abs(result) > most && Double.isFinite(left) && Double.isFinite(right)) {
      throw Faults.overflow();
    }
    return result;
  }
}
