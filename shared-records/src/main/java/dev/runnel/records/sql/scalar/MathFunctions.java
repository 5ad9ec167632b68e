package dev.runnel.records.sql.scalar;

import static dev.runnel.records.sql.scalar.Argument.DOUBLE;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.value.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Functions of numbers. */
final class MathFunctions {
  private MathFunctions() {}

  static @Nullable Definition find(String name) {
    return switch (name) {
      case "ABS" ->
          Definition.standard(
              call -> keepingType(call, Math::absExact, Math::abs, BigDecimal::abs));
      case "SIGN" ->
          Definition.standard(
              call ->
                  keepingType(
                      call, Long::signum, Math::signum, x -> BigDecimal.valueOf(x.signum())));
      case "FLOOR" -> whole(Math::floor, RoundingMode.FLOOR);
      case "CEIL", "CEILING" -> whole(Math::ceil, RoundingMode.CEILING);
      case "ROUND" -> Definition.standard(call -> rounded(call, RoundingMode.HALF_UP));
      case "TRUNCATE" -> Definition.standard(call -> rounded(call, RoundingMode.DOWN));
      case "SQRT" -> real(name, Math::sqrt);
      case "CBRT" -> real(name, Math::cbrt);
      case "EXP" -> real(name, Math::exp);
      case "LN" -> real(name, Math::log);
      case "LOG" -> real(name, Math::log).or(real(name, (base, x) -> Math.log(x) / Math.log(base)));
      case "LOG2" -> real(name, x -> Math.log(x) / Math.log(2));
      case "LOG10" -> real(name, Math::log10);
      case "POWER", "POW" -> real(name, Math::pow);
      case "SIN" -> real(name, Math::sin);
      case "COS" -> real(name, Math::cos);
      case "TAN" -> real(name, Math::tan);
      case "COT" -> real(name, x -> 1 / Math.tan(x));
      case "ASIN" -> real(name, Math::asin);
      case "ACOS" -> real(name, Math::acos);
      case "ATAN" -> real(name, Math::atan);
      case "ATAN2" -> real(name, Math::atan2);
      case "DEGREES" -> real(name, Math::toDegrees);
      case "RADIANS" -> real(name, Math::toRadians);
      case "PI" -> Definition.standard(_ -> Term.constant(Scalar.DOUBLE, Math.PI));
      case "RAND" ->
          new Definition(
              0,
              0,
              _ -> Scalar.DOUBLE,
              _ -> new Term(Scalar.DOUBLE, (_, _) -> ThreadLocalRandom.current().nextDouble()));
      case "BITAND", "&" -> bitwise((a, b) -> a & b);
      case "BITOR" -> bitwise((a, b) -> a | b);
      case "BITXOR", "^" -> bitwise((a, b) -> a ^ b);
      default -> null;
    };
  }

  static Term keepingType(
      Call call,
      LongUnaryOperator onWhole,
      DoubleUnaryOperator onApproximate,
      UnaryOperator<BigDecimal> onDecimal) {
    Term number = number(call);
    return number.map(
        number.type(),
        switch (number.type()) {
          case Scalar.INT -> x -> Math.toIntExact(onWhole.applyAsLong((Integer) x));
          case Scalar.LONG -> x -> onWhole.applyAsLong((Long) x);
          case Scalar.FLOAT -> x -> (float) onApproximate.applyAsDouble((Float) x);
          case Scalar.DOUBLE -> x -> onApproximate.applyAsDouble((Double) x);
          default -> x -> onDecimal.apply((BigDecimal) x);
        });
  }

  /** The first operand as a number; a decimal has room for the digit that rounding may add. */
  private static Term number(Call call) {
    DataType type = SqlTypes.plain(call.operand(0).type());
    return call.operand(
        0,
        type instanceof DataType.Decimal(int precision, int scale)
            ? new DataType.Decimal(precision + 1, scale)
            : SqlTypes.isNumber(type) ? type : SqlTypes.DECIMAL);
  }

  private static Definition whole(DoubleUnaryOperator onApproximate, RoundingMode mode) {
    return Definition.standard(
        call ->
            call.size() == 2
                ? DateArithmetic.round(call, mode == RoundingMode.CEILING)
                : keepingType(call, x -> x, onApproximate, x -> x.setScale(0, mode)));
  }

  private static Term rounded(Call call, RoundingMode mode) {
    Term number = number(call);
    return number.combine(
        Argument.INT.orElse(0).in(call, 1),
        number.type(),
        (value, places) -> round((Number) value, (Integer) places, mode));
  }

  /** Rounds the digits that the number prints with, so that 2.675 goes up to 2.68. */
  private static Number round(Number value, int places, RoundingMode mode) {
    if (!(value instanceof BigDecimal) && !Double.isFinite(value.doubleValue())) {
      return value;
    }
    BigDecimal digits = Numbers.toDecimal(value);
    if (places >= digits.scale()) {
      return value;
    }
    BigDecimal rounded = digits.setScale(Math.max(places, -Numbers.MOST_DIGITS), mode);
    return switch (value) {
      case Integer _ -> rounded.intValueExact();
      case Long _ -> rounded.longValueExact();
      case Float _ -> Numbers.toFloat(rounded);
      case Double _ -> Numbers.toDouble(rounded);
      default -> places < 0 ? rounded.setScale(0, mode) : rounded;
    };
  }

  private static Definition real(String name, DoubleUnaryOperator body) {
    return Definition.function(Scalar.DOUBLE, DOUBLE, x -> finite(name, x, body.applyAsDouble(x)));
  }

  private static Definition real(String name, DoubleBinaryOperator body) {
    return Definition.function(
        Scalar.DOUBLE, DOUBLE, DOUBLE, (x, y) -> finite(name, x, body.applyAsDouble(x, y)));
  }

  private static double finite(String name, double argument, double result) {
    if (!Double.isFinite(result) && Double.isFinite(argument)) {
      throw Faults.badArgument(
          name
              + " of "
              + argument
              + " is not a finite number; leave such rows out with CASE or WHERE");
    }
    return result;
  }

  private static Definition bitwise(LongBinaryOperator operator) {
    Definition wide =
        Definition.function(Scalar.LONG, Argument.LONG, Argument.LONG, operator::applyAsLong);
    return Definition.standard(call -> call.casts().convert(wide.compile(call), call.type()));
  }
}
