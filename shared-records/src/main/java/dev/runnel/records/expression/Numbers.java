package dev.runnel.records.expression;

import dev.runnel.records.BadDataException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Numbers in expressions. A whole number is a {@code Long} and a decimal is a {@code Double},
 * unless that would lose a digit: then they are a {@code BigInteger} and a {@code BigDecimal}.
 */
public final class Numbers {
  private static final int DIGITS_OF_LONG = 18;
  private static final int DIGITS_OF_DOUBLE = 15;
  private static final long EXACT_IN_DOUBLE = 1L << 53;
  private static final Pattern RARE_FORMS =
      Pattern.compile(
          "(?<sign>[+-]?)(?:(?<whole>\\d++)|0[xX](?<hex>\\p{XDigit}++)"
              + "|(?<decimal>\\d*+\\.\\d++(?:[eE][+-]?\\d++)?)|NaN|Infinity"
              + "|0[xX](?:\\p{XDigit}++\\.?|\\p{XDigit}*+\\.\\p{XDigit}++)[pP][+-]?\\d++)");
  private static final Pattern LOOSE_DECIMAL =
      Pattern.compile("[+-]?\\d++(?:\\.|\\.?[eE][+-]?\\d++)");

  private Numbers() {}

  /** A number typed in an expression, which may also be written {@code 5.} or {@code 1e3}. */
  public static @Nullable Number ofLiteral(String text) {
    return LOOSE_DECIMAL.matcher(text).matches() ? decimal(text) : parse(text);
  }

  /** Null if the text is not a number. */
  static @Nullable Number parse(String text) {
    int length = text.length();
    int first = text.startsWith("-") ? 1 : 0;
    int point = -1;
    long digits = 0;
    for (int i = first; i < length; i++) {
      char c = text.charAt(i);
      if (c >= '0' && c <= '9') {
        digits = digits * 10 + (c - '0');
      } else if (c == '.' && point < 0 && i < length - 1) {
        point = i;
      } else {
        return parseInGeneral(text);
      }
    }
    if (length == first || length - first > DIGITS_OF_LONG) {
      return parseInGeneral(text);
    }
    if (point >= 0) {
      return decimal(text);
    }
    return first == 0 ? digits : -digits;
  }

  static @Nullable Number parseInGeneral(String untrimmed) {
    String text = untrimmed.trim();
    Matcher form = RARE_FORMS.matcher(text);
    if (!form.matches()) {
      return null;
    }
    checkDigits(text.length());
    if (form.group("whole") != null) {
      return whole(new BigInteger(text));
    }
    if (form.group("hex") != null) {
      return whole(new BigInteger(form.group("sign") + form.group("hex"), 16));
    }
    return form.group("decimal") != null ? decimal(text) : Double.valueOf(text);
  }

  private static Number decimal(String text) {
    double nearest = Double.parseDouble(text);
    if (text.length() <= DIGITS_OF_DOUBLE && Math.abs(nearest) >= Double.MIN_NORMAL) {
      return Double.isFinite(nearest) ? Double.valueOf(nearest) : decimal(exact(text));
    }
    BigDecimal exact = exact(text);
    return exact.signum() == 0 ? Double.valueOf(nearest) : decimal(exact);
  }

  private static BigDecimal exact(String text) {
    try {
      return new BigDecimal(text);
    } catch (NumberFormatException _) {
      throw tooLong();
    }
  }

  static Number decimal(BigDecimal exact) {
    checkDigits(Math.max(exact.precision(), Math.abs((long) exact.scale())));
    double nearest = exact.doubleValue();
    return Double.isFinite(nearest) && BigDecimal.valueOf(nearest).compareTo(exact) == 0
        ? Double.valueOf(nearest)
        : exact;
  }

  static Number whole(BigInteger exact) {
    checkDigits(exact.bitLength() * 3L / 10);
    return exact.bitLength() < Long.SIZE ? Long.valueOf(exact.longValue()) : exact;
  }

  static void checkDigits(long digits) {
    if (digits > Limits.LONGEST_NUMBER) {
      throw tooLong();
    }
  }

  private static BadDataException tooLong() {
    return new BadDataException(
        "number-too-long",
        "a number has more than " + Limits.LONGEST_NUMBER + " digits; treat it as text");
  }

  static boolean isWhole(Number number) {
    return number instanceof Long || number instanceof BigInteger;
  }

  /** Drops the fraction. */
  static Number toWhole(Number number) {
    if (isWhole(number)) {
      return number;
    }
    if (!isFinite(number)) {
      throw new BadDataException(
          "not-a-number", number + " has no whole part; check for a division by zero");
    }
    return number instanceof Double value && Math.abs(value) < EXACT_IN_DOUBLE
        ? Long.valueOf(value.longValue())
        : whole(toBigDecimal(number).toBigInteger());
  }

  static Number toDecimal(Number number) {
    if (!isWhole(number)) {
      return number;
    }
    return fitsDouble(number)
        ? Double.valueOf(number.doubleValue())
        : decimal(toBigDecimal(number));
  }

  /** The whole part, held to the range of an int. */
  static int toInt(Number number) {
    return (int) number.doubleValue();
  }

  static boolean fitsDouble(Number number) {
    return number instanceof Double
        || (number instanceof Long value && value >= -EXACT_IN_DOUBLE && value <= EXACT_IN_DOUBLE);
  }

  static boolean isFinite(Number number) {
    return !(number instanceof Double value) || Double.isFinite(value);
  }

  static BigInteger toBigInteger(Number whole) {
    return whole instanceof BigInteger big ? big : BigInteger.valueOf(whole.longValue());
  }

  static BigDecimal toBigDecimal(Number finite) {
    return switch (finite) {
      case BigDecimal exact -> exact;
      case Double value -> BigDecimal.valueOf(value);
      default -> new BigDecimal(toBigInteger(finite));
    };
  }

  /** Whether the two must be worked on as doubles, or can be with no digit lost. */
  static boolean areDoubles(Number left, Number right) {
    return (fitsDouble(left) && fitsDouble(right)) || !isFinite(left) || !isFinite(right);
  }

  /** Negative, zero or positive; NaN if either is. */
  public static double compare(Number left, Number right) {
    if (left instanceof Long a && right instanceof Long b) {
      return Long.compare(a, b);
    }
    if (areDoubles(left, right)) {
      double a = left.doubleValue();
      double b = right.doubleValue();
      return a == b ? 0 : a - b;
    }
    return toBigDecimal(left).compareTo(toBigDecimal(right));
  }
}
