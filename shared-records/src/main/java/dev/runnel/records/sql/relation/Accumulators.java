package dev.runnel.records.sql.relation;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.sql.runtime.Accumulator;
import dev.runnel.records.sql.runtime.Ordering;
import dev.runnel.records.sql.runtime.Reservation;
import dev.runnel.records.sql.runtime.Sizes;
import dev.runnel.records.sql.scalar.Arithmetic;
import dev.runnel.records.sql.scalar.Faults;
import dev.runnel.records.value.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** The accumulators that count, add up and choose. */
final class Accumulators {
  private Accumulators() {}

  /** What is made of a sum and the number of its values. */
  enum Total {
    SUM,
    SUM_OR_ZERO,
    MEAN;

    boolean isNullFor(long count) {
      return count == 0 && this != SUM_OR_ZERO;
    }
  }

  static final class Count implements Accumulator {
    private long count;

    @Override
    public void add(Object value) {
      count++;
    }

    @Override
    public Object result() {
      return count;
    }
  }

  static final class Reduction implements Accumulator {
    private final BinaryOperator<Object> reduction;
    private @Nullable Object soFar;

    Reduction(BinaryOperator<Object> reduction) {
      this.reduction = reduction;
    }

    @Override
    public void add(Object value) {
      soFar = soFar == null ? value : reduction.apply(soFar, value);
    }

    @Override
    public @Nullable Object result() {
      return soFar;
    }
  }

  /** Only the result has to fit a long, not the sums on the way to it. */
  static final class WholeSum implements Accumulator {
    private final Total total;
    private final DataType type;
    private BigInteger carried = BigInteger.ZERO;
    private long sum;
    private long count;

    WholeSum(Total total, DataType type) {
      this.total = total;
      this.type = type;
    }

    @Override
    public void add(Object value) {
      long addend = ((Number) value).longValue();
      long next = sum + addend;
      if (((sum ^ next) & (addend ^ next)) < 0) {
        carried = carried.add(BigInteger.valueOf(sum));
        next = addend;
      }
      sum = next;
      count++;
    }

    @Override
    public @Nullable Object result() {
      if (total.isNullFor(count)) {
        return null;
      }
      long divisor = total == Total.MEAN ? count : 1;
      long result = carried.signum() == 0 ? sum / divisor : withCarry(divisor);
      return type == DataType.Scalar.INT ? (Object) Numbers.toInt(result) : (Object) result;
    }

    private long withCarry(long divisor) {
      BigInteger result = carried.add(BigInteger.valueOf(sum)).divide(BigInteger.valueOf(divisor));
      if (result.bitLength() >= Long.SIZE) {
        throw Faults.overflow();
      }
      return result.longValue();
    }
  }

  static final class DoubleSum implements Accumulator {
    private final Total total;
    private double sum;
    private long count;

    DoubleSum(Total total) {
      this.total = total;
    }

    @Override
    public void add(Object value) {
      double next = sum + (Double) value;
      if (Double.isInfinite(next) && Double.isFinite(sum) && Double.isFinite((Double) value)) {
        throw Faults.overflow();
      }
      sum = next;
      count++;
    }

    @Override
    public @Nullable Object result() {
      return total.isNullFor(count) ? null : total == Total.MEAN ? sum / count : sum;
    }
  }

  static final class DecimalSum implements Accumulator {
    private final Total total;
    private final int scale;
    private BigDecimal sum = BigDecimal.ZERO;
    private long count;

    DecimalSum(Total total, int scale) {
      this.total = total;
      this.scale = scale;
    }

    @Override
    public void add(Object value) {
      sum = sum.add((BigDecimal) value);
      count++;
    }

    @Override
    public @Nullable Object result() {
      if (total.isNullFor(count)) {
        return null;
      }
      return total == Total.MEAN ? Arithmetic.quotient(sum, BigDecimal.valueOf(count), scale) : sum;
    }
  }

  /** Hands each value on once. */
  static final class Distinct implements Accumulator {
    private final Set<Object> seen = new HashSet<>();
    private final Accumulator inner;
    private final Reservation memory;

    Distinct(Accumulator inner, Reservation memory) {
      this.inner = inner;
      this.memory = memory;
      memory.add(3L * Sizes.ENTRY);
    }

    @Override
    public void add(Object value) {
      if (seen.add(Ordering.key(value))) {
        memory.require(Sizes.ENTRY + Sizes.of(value));
        inner.add(value);
      }
    }

    @Override
    public @Nullable Object result() {
      return inner.result();
    }
  }
}
