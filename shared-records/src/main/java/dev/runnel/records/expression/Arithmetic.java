package dev.runnel.records.expression;

import dev.runnel.records.BadDataException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/** The operations on {@link Numbers}. Two whole numbers give a whole number, which never wraps. */
enum Arithmetic {
  PLUS,
  MINUS,
  MULTIPLY,
  DIVIDE,
  MOD;

  Number apply(Number left, Number right) {
    if (left instanceof Long a && right instanceof Long b) {
      try {
        return onLongs(a, b);
      } catch (ArithmeticException _) {
        return onWholes(BigInteger.valueOf(a), BigInteger.valueOf(b));
      }
    }
    if (Numbers.isWhole(left) && Numbers.isWhole(right)) {
      return onWholes(Numbers.toBigInteger(left), Numbers.toBigInteger(right));
    }
    if (Numbers.areDoubles(left, right) || (divides() && right.doubleValue() == 0)) {
      return onDoubles(left.doubleValue(), right.doubleValue());
    }
    return onDecimals(Numbers.toBigDecimal(left), Numbers.toBigDecimal(right));
  }

  private boolean divides() {
    return this == DIVIDE || this == MOD;
  }

  private long onLongs(long a, long b) {
    return switch (this) {
      case PLUS -> Math.addExact(a, b);
      case MINUS -> Math.subtractExact(a, b);
      case MULTIPLY -> Math.multiplyExact(a, b);
      case DIVIDE -> Math.divideExact(a, b);
      case MOD -> a % b;
    };
  }

  private double onDoubles(double a, double b) {
    return switch (this) {
      case PLUS -> a + b;
      case MINUS -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case MOD -> a % b;
    };
  }

  private Number onWholes(BigInteger a, BigInteger b) {
    if (divides() && b.signum() == 0) {
      throw new BadDataException(
          "division-by-zero", a + " cannot be divided by zero; test the divisor with ifElse first");
    }
    return Numbers.whole(
        switch (this) {
          case PLUS -> a.add(b);
          case MINUS -> a.subtract(b);
          case MULTIPLY -> a.multiply(b);
          case DIVIDE -> a.divide(b);
          case MOD -> a.remainder(b);
        });
  }

  private Number onDecimals(BigDecimal a, BigDecimal b) {
    return Numbers.decimal(
        switch (this) {
          case PLUS -> a.add(b);
          case MINUS -> a.subtract(b);
          case MULTIPLY -> a.multiply(b);
          case DIVIDE ->
              a.divide(
                  b,
                  new MathContext(Math.max(a.precision(), MathContext.DECIMAL128.getPrecision())));
          case MOD -> a.remainder(b);
        });
  }
}
