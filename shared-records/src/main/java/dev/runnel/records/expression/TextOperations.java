package dev.runnel.records.expression;

/** The work on text that Expression Language and RecordPath have in common. */
public final class TextOperations {
  /** {@link #padLeft} or {@link #padRight}. */
  @FunctionalInterface
  public interface Padding {
    String apply(String text, int length, String filler);
  }

  private TextOperations() {}

  /** The text before the first separator; all of it if the separator is empty or not there. */
  public static String before(String text, String separator) {
    return upTo(text, separator, text.indexOf(separator));
  }

  public static String beforeLast(String text, String separator) {
    return upTo(text, separator, text.lastIndexOf(separator));
  }

  public static String after(String text, String separator) {
    return past(text, separator, text.indexOf(separator));
  }

  public static String afterLast(String text, String separator) {
    return past(text, separator, text.lastIndexOf(separator));
  }

  private static String upTo(String text, String separator, int index) {
    return index < 0 || separator.isEmpty() ? text : text.substring(0, index);
  }

  private static String past(String text, String separator, int index) {
    return index < 0 || separator.isEmpty() ? text : text.substring(index + separator.length());
  }

  public static String replace(String text, String search, String replacement) {
    long growth = (long) replacement.length() - search.length();
    if (text.length() + growth * (text.length() + 1) > Limits.LONGEST_TEXT) {
      Limits.checkLength(text.length() + growth * count(text, search));
    }
    return text.replace(search, replacement);
  }

  static int count(String text, String search) {
    if (search.isEmpty()) {
      return text.length() + 1;
    }
    int count = 0;
    for (int i = text.indexOf(search); i >= 0; i = text.indexOf(search, i + search.length())) {
      count++;
    }
    return count;
  }

  /** Lengthens the text with repeats of the filler, or with underscores if that is empty. */
  public static String padLeft(String text, int length, String filler) {
    return padding(text, length, filler).concat(text);
  }

  public static String padRight(String text, int length, String filler) {
    return text.concat(padding(text, length, filler));
  }

  private static String padding(String text, int length, String filler) {
    if (length <= text.length()) {
      return "";
    }
    Limits.checkLength(length);
    int missing = length - text.length();
    String unit = filler.isEmpty() ? "_" : filler;
    return unit.repeat(Math.ceilDiv(missing, unit.length())).substring(0, missing);
  }
}
