package dev.runnel.records.expression;

import dev.runnel.records.BadDataException;

/** How far an expression or a record path may go. */
public final class Limits {
  /** Calls, chained and nested together. */
  public static final int DEEPEST_NESTING = 256;

  /** The characters in the result of one function. */
  public static final int LONGEST_TEXT = 16 << 20;

  /** The digits of one number. */
  public static final int LONGEST_NUMBER = 1000;

  private Limits() {}

  /** Refuses to make text of this length if it is past the limit. */
  public static void checkLength(long length) {
    if (length > LONGEST_TEXT) {
      throw new BadDataException(
          "result-too-long",
          "a function's result would have more than "
              + LONGEST_TEXT
              + " characters; work on smaller pieces");
    }
  }

  static String checked(String text) {
    checkLength(text.length());
    return text;
  }
}
