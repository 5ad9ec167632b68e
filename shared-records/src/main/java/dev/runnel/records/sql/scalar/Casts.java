package dev.runnel.records.sql.scalar;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.value.Conversions;
import dev.runnel.records.value.Converter;
import dev.runnel.records.value.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Conversions between types, in one zone. Only a CAST that the user wrote may lose anything. */
public final class Casts {
  private static final int NANO_DIGITS = 9;

  private final Conversions conversions;

  public Casts(ZoneId zone) {
    conversions = Conversions.in(zone);
  }

  ZoneId zone() {
    return conversions.dates().zone();
  }

  /** The term as another type. A value that the type cannot hold is bad data. */
  public Term convert(Term term, DataType target) {
    DataType source = term.type();
    if (source.equals(target) || target.equals(SqlTypes.NULL)) {
      return term;
    }
    if (source.equals(SqlTypes.NULL)) {
      return new Term(target, term.evaluator());
    }
    if (target instanceof DataType.Decimal) {
      return term.map(target, Casts::toDecimal);
    }
    if (target == Scalar.STRING && source == Scalar.BOOLEAN) {
      return term.map(target, flag -> (Boolean) flag ? "TRUE" : "FALSE");
    }
    if (source == Scalar.BOOLEAN && SqlTypes.isNumber(target)) {
      return convert(term.map(Scalar.INT, flag -> (Boolean) flag ? 1 : 0), target);
    }
    Converter converter = conversions.to(target);
    return term.map(target, converter::convert);
  }

  private static @Nullable BigDecimal toDecimal(Object value) {
    return value instanceof String text && text.isBlank() ? null : Numbers.toDecimal(value);
  }

  /** The term in the type that SQL computes in. */
  public Term plain(Term term) {
    return convert(term, SqlTypes.plain(term.type()));
  }

  /** The term, with values that can be sorted and grouped: those of a union become one type. */
  public Term comparable(Term term) {
    return term.type() instanceof DataType.Choice ? plain(term) : term;
  }

  /** Both sides of a comparison, in one type. */
  public List<Term> compared(Term left, Term right) {
    DataType type =
        meansFloat(left, right) || meansFloat(right, left)
            ? Scalar.FLOAT
            : SqlTypes.comparedAs(left.type(), right.type());
    return List.of(convert(left, type), convert(right, type));
  }

  /** Whether a number is how some float prints, so that {@code f = 1.1} finds the float 1.1. */
  private static boolean meansFloat(Term column, Term literal) {
    return column.type() == Scalar.FLOAT
        && literal.constant().orElse(null) instanceof Number number
        && Float.isFinite(number.floatValue())
        && Numbers.toDecimal(number.floatValue()).compareTo(Numbers.toDecimal(number)) == 0;
  }

  /**
   * A CAST as written. The precision is that of the text or time, and negative if none is given.
   */
  Term cast(Term term, RelDataType type, int precision) {
    DataType target = SqlTypes.ofSql(type);
    if (target instanceof DataType.RecordOf) {
      throw Faults.unsupported("a CAST to ROW");
    }
    if (target instanceof DataType.Decimal decimal) {
      return convert(term, target).map(target, value -> fit((BigDecimal) value, decimal));
    }
    if (SqlTypes.isWhole(target)) {
      return whole(term, type.getSqlTypeName(), target);
    }
    Term converted = convert(term, target);
    if (precision < 0) {
      return converted;
    }
    int nanos = Math.powExact(10, NANO_DIGITS - Math.min(precision, NANO_DIGITS));
    return converted.map(
        target,
        value ->
            switch (value) {
              case String text -> TextFunctions.left(text, precision);
              case byte[] bytes -> Arrays.copyOf(bytes, Math.min(bytes.length, precision));
              case Instant at -> at.minusNanos(at.get(ChronoField.NANO_OF_SECOND) % nanos);
              case LocalTime at -> at.minusNanos(at.toNanoOfDay() % nanos);
              default -> value;
            });
  }

  private static BigDecimal fit(BigDecimal value, DataType.Decimal type) {
    return Numbers.toDecimal(value.setScale(type.scale(), RoundingMode.DOWN), type);
  }

  private Term whole(Term term, SqlTypeName name, DataType target) {
    DataType source = SqlTypes.plain(term.type());
    Term cut =
        SqlTypes.isNumber(source) && !SqlTypes.isWhole(source)
            ? term.map(SqlTypes.DECIMAL, Casts::withoutFraction)
            : term;
    Term converted = convert(cut, target);
    return switch (name) {
      case TINYINT -> converted.map(target, value -> within(value, Byte.MAX_VALUE));
      case SMALLINT -> converted.map(target, value -> within(value, Short.MAX_VALUE));
      default -> converted;
    };
  }

  private static Object withoutFraction(Object number) {
    return number instanceof Double value && Math.abs(value) < 0x1p53
        ? (Object) value.longValue()
        : Numbers.toDecimal(number).setScale(0, RoundingMode.DOWN);
  }

  private static Object within(Object value, int most) {
    if ((Integer) value > most || (Integer) value < -most - 1) {
      throw Faults.overflow();
    }
    return value;
  }
}
