package dev.runnel.records.value;

import static dev.runnel.records.BadDataException.quote;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Strict conversions between numbers, and from their text. Each fault is bad data. */
public final class Numbers {
  /** The most digits in a number, counting those that an exponent stands for. */
  public static final int MOST_DIGITS = 1000;

  private static final int SAFE_LONG_DIGITS = 18;

  private Numbers() {}

  public static int toInt(Object value) {
    long whole = toLong(value);
    if (whole != (int) whole) {
      throw outOfRange(value, "an int", "long");
    }
    return (int) whole;
  }

  public static long toLong(Object value) {
    return switch (value) {
      case String text -> parseLong(text);
      case Long number -> number;
      case Integer number -> number;
      default -> whole(toDecimal(value), value);
    };
  }

  private static long parseLong(String text) {
    boolean negative = text.startsWith("-");
    int start = negative ? 1 : 0;
    if (text.length() == start || text.length() - start > SAFE_LONG_DIGITS) {
      return whole(toDecimal(text), text);
    }
    long sum = 0;
    for (int i = start; i < text.length(); i++) {
      int digit = text.charAt(i) - '0';
      if (digit < 0 || digit > 9) {
        return whole(toDecimal(text), text);
      }
      sum = sum * 10 + digit;
    }
    return negative ? -sum : sum;
  }

  private static long whole(BigDecimal number, Object original) {
    try {
      return number.longValueExact();
    } catch (ArithmeticException _) {
      throw number.stripTrailingZeros().scale() > 0
          ? new BadDataException(
              "not-whole",
              quote(original) + " is not a whole number; round it, or make the field a double")
          : outOfRange(original, "a long", "decimal");
    }
  }

  public static double toDouble(Object value) {
    double number;
    try {
      number =
          value instanceof Number given
              ? given.doubleValue()
              : NumberInput.parseDouble(decimalText(value), true);
    } catch (NumberFormatException _) {
      throw notANumber(value);
    }
    if (Double.isInfinite(number) && !isInfinite(value)) {
      throw outOfRange(value, "a double", "decimal");
    }
    return number;
  }

  public static float toFloat(Object value) {
    float number;
    try {
      number =
          value instanceof Number given
              ? given.floatValue()
              : NumberInput.parseFloat(decimalText(value), true);
    } catch (NumberFormatException _) {
      throw notANumber(value);
    }
    if (Float.isInfinite(number) && !isInfinite(value)) {
      throw outOfRange(value, "a float", "double");
    }
    return number;
  }

  /**
   * The text, unless it has a form that only Java takes for a number: {@code 2d} or {@code 0x1p3}.
   */
  private static String decimalText(Object value) {
    if (value instanceof String given && given.length() <= MOST_DIGITS) {
      String text = given.strip();
      char last = text.isEmpty() ? ' ' : text.charAt(text.length() - 1);
      if (last <= '9'
          ? text.indexOf('x') < 0 && text.indexOf('X') < 0
          : text.equals("NaN") || text.endsWith("Infinity")) {
        return text;
      }
    }
    throw notANumber(value);
  }

  private static boolean isInfinite(Object value) {
    return !(value instanceof BigDecimal) && value.toString().contains("Infinity");
  }

  /** The number with all its digits; for a float or a double, those that it prints with. */
  public static BigDecimal toDecimal(Object value) {
    BigDecimal number;
    try {
      number =
          switch (value) {
            case BigDecimal given -> given;
            case Long given -> BigDecimal.valueOf(given);
            case Integer given -> BigDecimal.valueOf(given);
            case BigInteger given -> new BigDecimal(given);
            case Number given -> new BigDecimal(given.toString());
            default -> new BigDecimal(decimalText(value));
          };
    } catch (NumberFormatException _) {
      throw notANumber(value);
    }
    if (Math.abs((long) number.scale()) > MOST_DIGITS) {
      throw new BadDataException(
          "out-of-range",
          quote(value) + " has over " + MOST_DIGITS + " digits; make the field a string");
    }
    return number;
  }

  /** The number at the type's scale, which must take no rounding. */
  public static BigDecimal toDecimal(Object value, DataType.Decimal type) {
    BigDecimal scaled;
    try {
      scaled = toDecimal(value).setScale(type.scale(), RoundingMode.UNNECESSARY);
    } catch (ArithmeticException _) {
      throw new BadDataException(
          "too-many-digits",
          quote(value)
              + " has more than "
              + type.scale()
              + " digits after the point; round it, or raise the field's scale");
    }
    if (scaled.precision() > type.precision()) {
      throw outOfRange(value, "a " + Types.describe(type), "decimal with more precision");
    }
    return scaled;
  }

  private static BadDataException notANumber(Object value) {
    return new BadDataException(
        "not-a-number",
        Mismatch.show(value)
            + " is not a number; write one like -1234.5, or change the field's type");
  }

  private static BadDataException outOfRange(Object value, String type, String wider) {
    return new BadDataException(
        "out-of-range", quote(value) + " is too large for " + type + "; make the field a " + wider);
  }
}
