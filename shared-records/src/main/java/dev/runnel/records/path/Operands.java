package dev.runnel.records.path;

import dev.runnel.records.expression.Numbers;
import dev.runnel.records.value.Conversions;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/** A record's values as functions see them. A date or time is its milliseconds since 1970. */
public final class Operands {
  private final Conversions conversions;

  public Operands(ZoneId zone) {
    conversions = Conversions.in(zone);
  }

  public Conversions conversions() {
    return conversions;
  }

  public String text(Object value) {
    return value instanceof String text ? text : conversions.text(plain(value));
  }

  /** The value as a {@code Long} or a {@code Double} if that has the same text, or else as text. */
  public Object forExpression(Object value) {
    if (value instanceof String) {
      return value;
    }
    Object plain = plain(value);
    return plain instanceof Long || plain instanceof Double ? plain : conversions.text(plain);
  }

  private Object plain(Object value) {
    if (value instanceof Integer number) {
      return number.longValue();
    }
    return value instanceof Temporal time ? conversions.dates().epochMillis(time) : value;
  }

  /** The value as one of the {@link Numbers}, or null if it is none. */
  @Nullable Number number(Object value) {
    Object plain = forExpression(value);
    return plain instanceof Number number ? number : Numbers.ofLiteral(plain.toString());
  }

  /** Text as the narrowest number that a record can hold with every digit; null if it is none. */
  static @Nullable Number parseNumber(String text) {
    Number number = Numbers.ofLiteral(text);
    if (number instanceof Long whole && whole == whole.intValue()) {
      return whole.intValue();
    }
    return number instanceof BigInteger whole ? new BigDecimal(whole) : number;
  }
}
