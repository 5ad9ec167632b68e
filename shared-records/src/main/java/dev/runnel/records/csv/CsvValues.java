package dev.runnel.records.csv;

import static dev.runnel.records.BadDataException.quote;

import dev.runnel.records.BadDataException;
import dev.runnel.records.csv.CsvOptions.DecimalMark;
import dev.runnel.records.infer.Numeral;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.slice.RowTemplate;
import dev.runnel.records.value.Conversions;
import dev.runnel.records.value.Converter;
import dev.runnel.records.value.Numbers;
import org.jspecify.annotations.Nullable;

/** Makes the values of one column from their characters. Plain numbers never become strings. */
final class CsvValues {
  private static final long NOT_PLAIN = Long.MIN_VALUE;
  private static final int LONG_DIGITS = 18;
  private static final int DAY_COUNT_DIGITS = 5;

  // Up to these, both the digits and the power of ten are exact, and so their quotient rounds once.
  private static final int DOUBLE_DIGITS = 15;
  private static final int FLOAT_DIGITS = 7;
  private static final double[] POWERS_OF_TEN = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private enum Kind {
    TEXT,
    UNWANTED_TEXT,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    DECIMAL,
    /** A date for which no pattern is set. */
    DATE,
    /** An inferred choice of text and something else, most of which is plainly text. */
    MIXED,
    OTHER
  }

  private final Kind kind;
  private final Converter converter;
  private final DecimalMark mark;
  private final boolean inferred;

  /** Where the type is {@code inferred}, all the values are known to fit it. */
  CsvValues(
      DataType type, boolean wanted, boolean inferred, DecimalMark mark, Conversions conversions) {
    this.mark = mark;
    this.inferred = inferred;
    boolean bareDate = type == Scalar.DATE && conversions.dates().pattern(Scalar.DATE) == null;
    kind = bareDate ? Kind.DATE : kindOf(type, wanted, inferred);
    converter =
        inferred && kind == Kind.DECIMAL
            ? text -> text == null ? null : Numbers.toDecimal(text)
            : conversions.fromText(type);
  }

  private static Kind kindOf(DataType type, boolean wanted, boolean inferred) {
    if (!wanted && (inferred || type == Scalar.STRING)) {
      return Kind.UNWANTED_TEXT;
    }
    if (type instanceof Scalar scalar) {
      return switch (scalar) {
        case STRING -> Kind.TEXT;
        case INT -> Kind.INT;
        case LONG -> Kind.LONG;
        case FLOAT -> Kind.FLOAT;
        case DOUBLE -> Kind.DOUBLE;
        default -> Kind.OTHER;
      };
    }
    if (type instanceof DataType.Choice choice) {
      return inferred && choice.alternatives().contains(Scalar.STRING) ? Kind.MIXED : Kind.OTHER;
    }
    return type instanceof DataType.Decimal ? Kind.DECIMAL : Kind.OTHER;
  }

  boolean isText() {
    return kind == Kind.TEXT;
  }

  @Nullable Object read(char[] text, int from, int to) {
    return switch (kind) {
      case TEXT -> new String(text, from, to - from);
      case UNWANTED_TEXT -> inferred ? null : RowTemplate.UNREAD;
      case INT, LONG -> whole(text, from, to);
      case FLOAT, DOUBLE -> fraction(text, from, to);
      case DECIMAL -> number(text, from, to);
      case DATE -> date(text, from, to);
      case MIXED -> mixed(text, from, to);
      case OTHER -> converter.convert(new String(text, from, to - from));
    };
  }

  private @Nullable Object whole(char[] text, int from, int to) {
    boolean negative = text[from] == '-';
    long digits = digits(text, negative ? from + 1 : from, to, 0);
    if (digits == NOT_PLAIN || (kind == Kind.INT && digits > Integer.MAX_VALUE)) {
      return number(text, from, to);
    }
    long value = negative ? -digits : digits;
    return kind == Kind.INT ? (Object) (int) value : (Object) value;
  }

  private @Nullable Object fraction(char[] text, int from, int to) {
    boolean negative = text[from] == '-';
    int start = negative ? from + 1 : from;
    int point = start;
    while (point < to && text[point] != '.') {
      point++;
    }
    int scale = point < to ? to - point - 1 : 0;
    long digits = NOT_PLAIN;
    if (mark != DecimalMark.COMMA
        && point - start + scale <= (kind == Kind.FLOAT ? FLOAT_DIGITS : DOUBLE_DIGITS)) {
      digits = digits(text, start, point, 0);
      if (digits != NOT_PLAIN && point < to) {
        digits = digits(text, point + 1, to, digits);
      }
    }
    if (digits == NOT_PLAIN) {
      return number(text, from, to);
    }
    if (kind == Kind.FLOAT) {
      float value = digits / (float) POWERS_OF_TEN[scale];
      return negative ? -value : value;
    }
    double value = digits / POWERS_OF_TEN[scale];
    return negative ? -value : value;
  }

  private static long digits(char[] text, int from, int to, long before) {
    if (from == to || to - from > LONG_DIGITS) {
      return NOT_PLAIN;
    }
    long sum = before;
    for (int at = from; at < to; at++) {
      int digit = text[at] - '0';
      if (digit < 0 || digit > 9) {
        return NOT_PLAIN;
      }
      sum = sum * 10 + digit;
    }
    return sum;
  }

  private @Nullable Object number(char[] text, int from, int to) {
    String spelling = new String(text, from, to - from);
    Numeral numeral =
        spelling.indexOf(',') < 0 && mark != DecimalMark.COMMA ? null : Numeral.of(text, from, to);
    if (numeral == null || numeral.mark() == Numeral.Mark.NONE) {
      return converter.convert(spelling);
    }
    boolean clear =
        switch (mark) {
          case POINT -> false;
          case COMMA -> numeral.mark() != Numeral.Mark.POINT;
          case AUTOMATIC -> inferred || numeral.mark() == Numeral.Mark.COMMA;
        };
    if (!clear) {
      throw new BadDataException(
          "not-a-number",
          "in "
              + quote(spelling)
              + " the mark may be decimal or may group thousands; set \"Decimal Separator\" to it"
              + " if it is decimal, or else remove it");
    }
    return converter.convert(spelling.replace(',', '.'));
  }

  /** Read as milliseconds, a spreadsheet's count of days would always be 1 January 1970. */
  private @Nullable Object date(char[] text, int from, int to) {
    String spelling = new String(text, from, to - from);
    if (to - from == DAY_COUNT_DIGITS && digits(text, from, to, 0) != NOT_PLAIN) {
      throw new BadDataException(
          "not-a-date",
          quote(spelling)
              + " looks like a spreadsheet's count of days; format the column as dates, and save"
              + " it again");
    }
    return converter.convert(spelling);
  }

  private @Nullable Object mixed(char[] text, int from, int to) {
    String spelling = new String(text, from, to - from);
    return Numeral.of(text, from, to) != null || spelling.equals("true") || spelling.equals("false")
        ? converter.convert(spelling)
        : spelling;
  }
}
