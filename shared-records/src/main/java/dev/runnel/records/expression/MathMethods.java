package dev.runnel.records.expression;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Call.Argument;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.UnaryOperator;

/** {@code math}: the methods of {@link Math}, by name. */
final class MathMethods {
  private static final BigDecimal HALF = new BigDecimal("0.5");

  private MathMethods() {}

  static Node compile(Call call) {
    Node subject = call.subject();
    if (call.arguments().size() == 1) {
      Argument<UnaryOperator<Number>> method = call.prepared(0, MathMethods::unary);
      return variables -> {
        Number number = subject.number(variables);
        return number == null ? null : method.get(variables).apply(number);
      };
    }
    Argument<BinaryOperator<Number>> method = call.prepared(0, MathMethods::binary);
    Node argument = call.argument(1);
    return variables -> {
      Number left = subject.number(variables);
      Number right = left == null ? null : argument.number(variables);
      return left == null || right == null ? null : method.get(variables).apply(left, right);
    };
  }

  private static UnaryOperator<Number> unary(String name) {
    return switch (name) {
      case "abs", "absExact" -> MathMethods::abs;
      case "negateExact" -> number -> Arithmetic.MINUS.apply(0L, number);
      case "incrementExact" -> number -> Arithmetic.PLUS.apply(number, 1L);
      case "decrementExact" -> number -> Arithmetic.MINUS.apply(number, 1L);
      case "toIntExact" ->
          number -> onLongs(name, (a, _) -> Math.toIntExact(a)).apply(number, number);
      case "getExponent" -> number -> (long) Math.getExponent(number.doubleValue());
      case "round" -> MathMethods::round;
      case "ceil" -> rounding(Math::ceil, RoundingMode.CEILING);
      case "floor" -> rounding(Math::floor, RoundingMode.FLOOR);
      case "rint" -> rounding(Math::rint, RoundingMode.HALF_EVEN);
      default -> {
        DoubleUnaryOperator method = onDouble(name);
        yield number -> method.applyAsDouble(number.doubleValue());
      }
    };
  }

  private static DoubleUnaryOperator onDouble(String name) {
    return switch (name) {
      case "acos" -> Math::acos;
      case "asin" -> Math::asin;
      case "atan" -> Math::atan;
      case "cbrt" -> Math::cbrt;
      case "cos" -> Math::cos;
      case "cosh" -> Math::cosh;
      case "exp" -> Math::exp;
      case "expm1" -> Math::expm1;
      case "log" -> Math::log;
      case "log10" -> Math::log10;
      case "log1p" -> Math::log1p;
      case "nextDown" -> Math::nextDown;
      case "nextUp" -> Math::nextUp;
      case "signum" -> Math::signum;
      case "sin" -> Math::sin;
      case "sinh" -> Math::sinh;
      case "sqrt" -> Math::sqrt;
      case "tan" -> Math::tan;
      case "tanh" -> Math::tanh;
      case "toDegrees" -> Math::toDegrees;
      case "toRadians" -> Math::toRadians;
      case "ulp" -> Math::ulp;
      default -> throw unknown(name, "one number", "abs, round or sqrt");
    };
  }

  private static BinaryOperator<Number> binary(String name) {
    return switch (name) {
      case "max" -> (a, b) -> extreme(a, b, Math::max, Numbers.compare(a, b) >= 0);
      case "min" -> (a, b) -> extreme(a, b, Math::min, Numbers.compare(a, b) <= 0);
      case "addExact" -> Arithmetic.PLUS::apply;
      case "subtractExact" -> Arithmetic.MINUS::apply;
      case "multiplyExact" -> Arithmetic.MULTIPLY::apply;
      case "divideExact" -> Arithmetic.DIVIDE::apply;
      case "floorDiv", "floorDivExact" -> onLongs(name, Math::floorDivExact);
      case "floorMod" -> onLongs(name, Math::floorMod);
      case "ceilDiv", "ceilDivExact" -> onLongs(name, Math::ceilDivExact);
      case "ceilMod" -> onLongs(name, Math::ceilMod);
      case "multiplyHigh" -> onLongs(name, Math::multiplyHigh);
      case "scalb" -> (a, b) -> Math.scalb(a.doubleValue(), Numbers.toInt(b));
      case "atan2" -> onDoubles(Math::atan2);
      case "copySign" -> onDoubles(Math::copySign);
      case "hypot" -> onDoubles(Math::hypot);
      case "IEEEremainder" -> onDoubles(Math::IEEEremainder);
      case "nextAfter" -> onDoubles(Math::nextAfter);
      case "pow" -> onDoubles(Math::pow);
      default -> throw unknown(name, "two numbers", "max, min or pow");
    };
  }

  private static Number abs(Number number) {
    if (number instanceof Double value) {
      return Math.abs(value);
    }
    return number.doubleValue() < 0 ? Arithmetic.MINUS.apply(0L, number) : number;
  }

  private static Number round(Number number) {
    if (number instanceof Double value && Math.abs(value) < Long.MAX_VALUE) {
      return Math.round(value);
    }
    return Numbers.toWhole(
        number instanceof BigDecimal exact
            ? exact.add(HALF).setScale(0, RoundingMode.FLOOR)
            : number);
  }

  private static UnaryOperator<Number> rounding(DoubleUnaryOperator method, RoundingMode mode) {
    return number ->
        Numbers.fitsDouble(number)
            ? Double.valueOf(method.applyAsDouble(number.doubleValue()))
            : Numbers.decimal(Numbers.toBigDecimal(number).setScale(0, mode));
  }

  private static Number extreme(Number a, Number b, DoubleBinaryOperator method, boolean first) {
    if (!(Numbers.isWhole(a) && Numbers.isWhole(b)) && Numbers.areDoubles(a, b)) {
      return method.applyAsDouble(a.doubleValue(), b.doubleValue());
    }
    return first ? a : b;
  }

  private static BinaryOperator<Number> onDoubles(DoubleBinaryOperator method) {
    return (a, b) -> method.applyAsDouble(a.doubleValue(), b.doubleValue());
  }

  private static BinaryOperator<Number> onLongs(String name, LongBinaryOperator method) {
    return (left, right) -> {
      if (!(left instanceof Long a && right instanceof Long b)) {
        throw new BadDataException(
            "bad-argument", name + " works on whole numbers of 64 bits; use toNumber first");
      }
      try {
        return method.applyAsLong(a, b);
      } catch (ArithmeticException e) {
        throw new BadDataException(
            "bad-argument", name + " fails on " + a + " (" + e.getMessage() + "); correct it", e);
      }
    };
  }

  private static IllegalArgumentException unknown(String name, String takes, String examples) {
    return new IllegalArgumentException(
        "java.lang.Math has no method "
            + BadDataException.quote(name)
            + " that takes "
            + takes
            + "; use one such as "
            + examples);
  }
}
