package dev.runnel.records.sql.scalar;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.function.BiFunction;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Moving, measuring and rounding dates and times. */
final class DateArithmetic {
  private DateArithmetic() {}

  /** Whether a plus or minus has a date or time on one side. */
  static boolean applies(Call call) {
    return call.operands().stream()
        .map(operand -> SqlTypes.plain(operand.type()))
        .anyMatch(type -> type == Scalar.DATE || type == Scalar.TIME || type == Scalar.TIMESTAMP);
  }

  /** A date plus or minus an interval, where a bare number is days; or a date minus another. */
  static Term shift(Call call, int sign) {
    SqlIntervalQualifier difference = call.source().getType().getIntervalQualifier();
    if (difference != null) {
      return between(call, 1, 0, difference.isYearMonth() ? DateUnit.MONTH : DateUnit.MILLISECOND);
    }
    int moved = intervalOf(call, 0) == null ? 0 : 1;
    SqlIntervalQualifier interval = intervalOf(call, 1 - moved);
    Term amount = call.operand(1 - moved, Scalar.LONG).map(Scalar.LONG, n -> sign * (Long) n);
    if (interval == null || interval.isYearMonth()) {
      return add(call, moved, amount, interval == null ? DateUnit.DAY : DateUnit.MONTH);
    }
    long day = Duration.ofDays(1).toMillis();
    boolean inDays = interval.typeName() == SqlTypeName.INTERVAL_DAY;
    return move(
        call,
        moved,
        amount,
        inDays,
        (start, millis) ->
            DateUnit.MILLISECOND.add(
                start.plusDays(inDays ? millis / day : 0), inDays ? millis % day : millis));
  }

  private static @Nullable SqlIntervalQualifier intervalOf(Call call, int operand) {
    return call.source().getOperands().get(operand).getType().getIntervalQualifier();
  }

  static Term add(Call call, int operand, Term count, DateUnit unit) {
    return move(call, operand, count, unit.compareTo(DateUnit.DAY) >= 0, unit::add);
  }

  /** A date stays one if it moves by whole days. */
  private static Term move(
      Call call,
      int operand,
      Term amount,
      boolean byDays,
      BiFunction<ZonedDateTime, Long, ZonedDateTime> movement) {
    Term moved =
        zoned(call, operand)
            .combine(
                amount, Scalar.TIMESTAMP, (at, n) -> movement.apply((ZonedDateTime) at, (Long) n));
    DataType type = call.operand(operand).type();
    return unzoned(moved, type == Scalar.DATE && !byDays ? Scalar.TIMESTAMP : type);
  }

  static Term between(Call call, int start, int end, DateUnit unit) {
    return zoned(call, start)
        .combine(
            zoned(call, end),
            Scalar.LONG,
            (from, to) -> unit.between((ZonedDateTime) from, (ZonedDateTime) to));
  }

  static Term round(Call call, boolean up) {
    DateUnit unit = DateUnit.named(call.keyword(1));
    Term rounded =
        zoned(call, 0)
            .map(
                Scalar.TIMESTAMP,
                value -> {
                  ZonedDateTime floor = unit.floor((ZonedDateTime) value);
                  return up && !floor.equals(value) ? unit.floor(unit.add(floor, 1)) : floor;
                });
    return unzoned(rounded, call.operand(0).type());
  }

  /** The operand as a {@link ZonedDateTime} in the flow's zone. */
  static Term zoned(Call call, int operand) {
    ZoneId zone = call.casts().zone();
    return call.operand(operand, Scalar.TIMESTAMP)
        .map(Scalar.TIMESTAMP, at -> ((Instant) at).atZone(zone));
  }

  private static Term unzoned(Term zoned, DataType wanted) {
    return switch (wanted) {
      case Scalar.DATE -> zoned.map(wanted, at -> ((ZonedDateTime) at).toLocalDate());
      case Scalar.TIME -> zoned.map(wanted, at -> ((ZonedDateTime) at).toLocalTime());
      default -> zoned.map(Scalar.TIMESTAMP, at -> ((ZonedDateTime) at).toInstant());
    };
  }
}
