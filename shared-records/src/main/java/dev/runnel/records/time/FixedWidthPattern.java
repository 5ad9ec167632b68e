package dev.runnel.records.time;

import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The shortcut for patterns of digits in fixed places, such as {@code yyyy-MM-dd HH:mm:ss.SSS}. It
 * answers null for anything out of the ordinary, which is then the general formatter's to judge.
 */
final class FixedWidthPattern {
  private static final String LETTERS = "yMdHmsS";
  private static final int YEAR = 0;
  private static final int MONTH = 1;
  private static final int DAY = 2;
  private static final int HOUR = 3;
  private static final int MINUTE = 4;
  private static final int SECOND = 5;
  private static final int FRACTION = 6;
  private static final char DIGIT = '0';

  private final char[] template;
  private final int[] literals;
  private final int[] starts;
  private final int[] widths;
  private final int nanosPerUnit;

  private FixedWidthPattern(String template, int[] starts, int[] widths) {
    this.template = template.toCharArray();
    this.starts = starts;
    this.widths = widths;
    int[] places = new int[template.length()];
    int count = 0;
    for (int i = 0; i < template.length(); i++) {
      if (template.charAt(i) != DIGIT) {
        places[count++] = i;
      }
    }
    literals = Arrays.copyOf(places, count);
    nanosPerUnit = Math.powExact(10, 9 - widths[FRACTION]);
  }

  static @Nullable FixedWidthPattern of(List<PatternPart> parts) {
    StringBuilder template = new StringBuilder();
    int[] starts = new int[LETTERS.length()];
    int[] widths = new int[LETTERS.length()];
    for (PatternPart part : parts) {
      if (part.letter() == PatternPart.LITERAL) {
        if (part.text().chars().anyMatch(Character::isDigit)) {
          return null;
        }
        template.append(part.text());
        continue;
      }
      int field = LETTERS.indexOf(part.letter() == 'u' ? 'y' : part.letter());
      int width = part.source().length();
      if (field < 0
          || widths[field] > 0
          || (field != FRACTION && width != (field == YEAR ? 4 : 2))) {
        return null;
      }
      starts[field] = template.length();
      widths[field] = width;
      template.repeat(DIGIT, width);
    }
    return new FixedWidthPattern(template.toString(), starts, widths);
  }

  @Nullable LocalDateTime parse(String text) {
    if (text.length() != template.length) {
      return null;
    }
    for (int place : literals) {
      if (text.charAt(place) != template[place]) {
        return null;
      }
    }
    int year = read(text, YEAR, 1970);
    int month = read(text, MONTH, 1);
    int day = read(text, DAY, 1);
    int hour = read(text, HOUR, 0);
    int minute = read(text, MINUTE, 0);
    int second = read(text, SECOND, 0);
    int fraction = read(text, FRACTION, 0);
    if (((year - 1) | (month - 1) | (day - 1) | hour | minute | second | fraction) < 0
        || ((12 - month) | (23 - hour) | (59 - minute) | (59 - second)) < 0
        || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
      return null;
    }
    return LocalDateTime.of(year, month, day, hour, minute, second, fraction * nanosPerUnit);
  }

  /** The field's value, or -1 if it is not all digits. */
  private int read(String text, int field, int whenAbsent) {
    int width = widths[field];
    if (width == 0) {
      return whenAbsent;
    }
    int value = 0;
    for (int i = starts[field], end = i + width; i < end; i++) {
      int digit = text.charAt(i) - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }

  @Nullable String format(LocalDateTime value) {
    if (value.getYear() < 1 || value.getYear() > 9999) {
      return null;
    }
    char[] text = template.clone();
    write(text, YEAR, value.getYear());
    write(text, MONTH, value.getMonthValue());
    write(text, DAY, value.getDayOfMonth());
    write(text, HOUR, value.getHour());
    write(text, MINUTE, value.getMinute());
    write(text, SECOND, value.getSecond());
    write(text, FRACTION, value.getNano() / nanosPerUnit);
    return new String(text);
  }

  private void write(char[] text, int field, int value) {
    int rest = value;
    for (int start = starts[field], i = start + widths[field] - 1; i >= start; i--) {
      text[i] = (char) ('0' + rest % 10);
      rest /= 10;
    }
  }
}
