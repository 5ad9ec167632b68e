package dev.runnel.records.infer;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * How a number is spelt, and the narrowest type that keeps all its digits.
 *
 * @param wholeDigits how many digits stand before the decimal mark, once any exponent is applied
 * @param scale how many stand after it
 * @param isCode whether it has a leading zero or plus, as postcodes and phone numbers do
 */
public record Numeral(Size size, int wholeDigits, int scale, Mark mark, boolean isCode) {
  /** Any decimal with this many digits survives being a double. */
  static final int DOUBLE_DIGITS = 15;

  private static final int MOST_DIGITS = 1000;
  private static final int DOUBLE_EXPONENTS = 300;
  private static final int INT_DIGITS = 9;
  private static final int LONG_DIGITS = 18;
  private static final int GROUP = 3;

  /** From narrow to wide. */
  public enum Size {
    INT,
    LONG,
    DOUBLE,
    DECIMAL
  }

  /** What stands between the whole part and the fraction. */
  public enum Mark {
    NONE,
    POINT,
    COMMA,
    /** As in 1,234, where the comma may as well group thousands. */
    DOUBTFUL_COMMA
  }

  /** Null unless the text is a number in decimal digits, within a thousand places of the mark. */
  public static @Nullable Numeral of(char[] text, int from, int to) {
    int start = from < to && (text[from] == '-' || text[from] == '+') ? from + 1 : from;
    int wholeEnd = endOfDigits(text, start, to);
    boolean marked = wholeEnd < to && (text[wholeEnd] == '.' || text[wholeEnd] == ',');
    int end = marked ? endOfDigits(text, wholeEnd + 1, to) : wholeEnd;
    int whole = wholeEnd - start;
    int fraction = marked ? end - wholeEnd - 1 : 0;
    if (marked ? fraction == 0 : whole == 0) {
      return null;
    }
    int exponent = end == to ? 0 : exponent(text, end, to);
    if (whole + fraction + Math.abs(exponent) > MOST_DIGITS) {
      return null;
    }
    Mark mark = marked ? mark(text, start, whole, fraction) : Mark.NONE;
    Size size =
        !marked && end == to
            ? sizeOfWhole(text, from, to, whole)
            : sizeOfFraction(text, from, to, whole + fraction, exponent);
    return new Numeral(
        size,
        Math.max(whole + exponent, 1),
        Math.max(fraction - exponent, 0),
        mark,
        text[from] == '+' || (whole > 1 && text[start] == '0'));
  }

  public Numeral withMark(Mark other) {
    return new Numeral(size, wholeDigits, scale, other, isCode);
  }

  /** Whether it is like 12e3, which in untyped text is more often an identifier than a number. */
  public boolean hasBareExponent(char[] text, int from, int to) {
    return mark == Mark.NONE && size != Size.INT && endOfDigits(text, from + 1, to) < to;
  }

  private static int endOfDigits(char[] text, int from, int to) {
    int at = from;
    while (at < to && text[at] >= '0' && text[at] <= '9') {
      at++;
    }
    return at;
  }

  /** The exponent, or one that is out of range if the text is none. */
  private static int exponent(char[] text, int from, int to) {
    int digits = from + 1 < to && (text[from + 1] == '-' || text[from + 1] == '+') ? 2 : 1;
    boolean wellFormed =
        (text[from] == 'e' || text[from] == 'E')
            && from + digits < to
            && to - from <= INT_DIGITS
            && endOfDigits(text, from + digits, to) == to;
    return wellFormed ? Integer.parseInt(new String(text, from + 1, to - from - 1)) : MOST_DIGITS;
  }

  private static Mark mark(char[] text, int start, int whole, int fraction) {
    if (text[start + whole] == '.') {
      return Mark.POINT;
    }
    boolean mayGroup = fraction == GROUP && whole > 0 && whole <= GROUP && text[start] != '0';
    return mayGroup ? Mark.DOUBTFUL_COMMA : Mark.COMMA;
  }

  private static Size sizeOfWhole(char[] text, int from, int to, int digits) {
    if (digits <= INT_DIGITS) {
      return Size.INT;
    }
    if (digits > INT_DIGITS + 1 && digits <= LONG_DIGITS) {
      return Size.LONG;
    }
    int bits = new BigDecimal(text, from, to - from).toBigInteger().bitLength();
    return bits < Integer.SIZE ? Size.INT : bits < Long.SIZE ? Size.LONG : Size.DECIMAL;
  }

  private static Size sizeOfFraction(char[] text, int from, int to, int digits, int exponent) {
    if (digits <= DOUBLE_DIGITS && Math.abs(exponent) + digits <= DOUBLE_EXPONENTS) {
      return Size.DOUBLE;
    }
    String spelling = new String(text, from, to - from).replace(',', '.');
    double nearest = Double.parseDouble(spelling);
    return Double.isFinite(nearest)
            && BigDecimal.valueOf(nearest).compareTo(new BigDecimal(spelling)) == 0
        ? Size.DOUBLE
        : Size.DECIMAL;
  }
}
