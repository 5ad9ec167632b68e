package dev.runnel.records.expression;

import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How one kind of value stands in for another. A value is null, a {@code String}, a {@code
 * Boolean}, one of the {@link Numbers}, a {@link DateValue} or an {@code Instant}.
 */
final class Values {
  private Values() {}

  static @Nullable String text(@Nullable Object value) {
    if (value instanceof String text) {
      return text;
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    return value == null ? null : value.toString();
  }

  /** Null for what is not a number. A date is its milliseconds since 1970. */
  static @Nullable Number number(@Nullable Object value) {
    if (value instanceof Number number) {
      return number;
    }
    if (value instanceof String text) {
      return Numbers.parse(text);
    }
    if (value instanceof DateValue date) {
      return date.millis();
    }
    return value instanceof Instant instant ? DateValue.millisOf(instant) : null;
  }

  static boolean isTrue(@Nullable Object value) {
    return value instanceof Boolean flag
        ? flag
        : value instanceof String text && text.trim().equalsIgnoreCase("true");
  }
}
