package dev.runnel.records.sql.relation;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.sql.runtime.Accumulator;
import dev.runnel.records.sql.scalar.Arithmetic;
import dev.runnel.records.sql.scalar.SqlTypes;
import dev.runnel.records.value.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Variance and standard deviation: exact for exact numbers, by Welford's method for doubles. */
final class Spread implements Accumulator {
  private final DataType type;
  private final boolean ofSample;
  private final boolean rooted;
  private long count;
  private double mean;
  private double squaredDistances;
  private BigDecimal sum = BigDecimal.ZERO;
  private BigDecimal squares = BigDecimal.ZERO;

  Spread(DataType type, boolean ofSample, boolean rooted) {
    this.type = type;
    this.ofSample = ofSample;
    this.rooted = rooted;
  }

  @Override
  public void add(Object value) {
    count++;
    if (value instanceof BigDecimal exact) {
      sum = sum.add(exact);
      squares = squares.add(exact.multiply(exact));
    } else {
      double distance = (Double) value - mean;
      mean += distance / count;
      squaredDistances += distance * ((Double) value - mean);
    }
  }

  @Override
  public @Nullable Object result() {
    long degrees = ofSample ? count - 1 : count;
    if (degrees < 1) {
      return null;
    }
    if (type == Scalar.DOUBLE) {
      return rooted ? Math.sqrt(squaredDistances / degrees) : squaredDistances / degrees;
    }
    BigDecimal n = BigDecimal.valueOf(count);
    int scale =
        type instanceof DataType.Decimal decimal ? decimal.scale() : SqlTypes.DECIMAL.scale();
    BigDecimal variance =
        Arithmetic.quotient(
            squares.multiply(n).subtract(sum.multiply(sum)),
            n.multiply(BigDecimal.valueOf(degrees)),
            scale);
    BigDecimal result =
        rooted
            ? Arithmetic.quotient(variance.sqrt(MathContext.DECIMAL64), BigDecimal.ONE, scale)
            : variance;
    return switch (type) {
      case Scalar.INT -> Numbers.toInt(result.setScale(0, RoundingMode.DOWN));
      case Scalar.LONG -> Numbers.toLong(result.setScale(0, RoundingMode.DOWN));
      default -> result;
    };
  }
}
