package dev.runnel.records.expression;

import java.util.function.IntPredicate;

/** A place in the text of an expression or a record path. */
public final class Cursor {
  private static final int SHOWN_CHARACTERS = 20;

  private final String text;
  private final int offset;
  private int position;

  /** The {@code offset} is where the text stands in what the user typed. */
  public Cursor(String text, int offset) {
    this.text = text;
    this.offset = offset;
  }

  /** A mistake in the text at an offset. The problem says what is wrong and what to do. */
  public static IllegalArgumentException mistake(int offset, String problem) {
    return new IllegalArgumentException("at column " + (offset + 1) + ", " + problem);
  }

  public int offset() {
    return offset + position;
  }

  public void moveTo(int newOffset) {
    position = newOffset - offset;
  }

  /** What has been passed since an earlier offset. */
  public String since(int start) {
    return text.substring(start - offset, position);
  }

  public boolean atEnd() {
    return position == text.length();
  }

  /** The next character, or -1 at the end. */
  public int peek() {
    return atEnd() ? -1 : text.charAt(position);
  }

  public char next() {
    return text.charAt(position++);
  }

  public boolean sees(String token) {
    return text.startsWith(token, position);
  }

  /** Passes the token if it comes next. */
  public boolean accept(String token) {
    boolean seen = sees(token);
    position += seen ? token.length() : 0;
    return seen;
  }

  public String takeWhile(IntPredicate test) {
    int start = position;
    while (!atEnd() && test.test(peek())) {
      position++;
    }
    return text.substring(start, position);
  }

  public boolean seesQuote() {
    return peek() == '\'' || peek() == '"';
  }

  /**
   * Reads quoted text. A backslash before one of the {@code escapes} stands for that character, or
   * for the control character of n, r or t; before any other, both are text.
   *
   * @param isPlain the offsets at which even a quote or a backslash is text
   */
  public String quoted(String escapes, IntPredicate isPlain) {
    int start = offset();
    char quote = next();
    StringBuilder value = new StringBuilder();
    while (!atEnd()) {
      boolean plain = isPlain.test(offset());
      char c = next();
      if (c == quote && !plain) {
        return value.toString();
      }
      if (c != '\\' || plain || atEnd() || isPlain.test(offset())) {
        value.append(c);
      } else if (escapes.indexOf(peek()) < 0) {
        value.append(c).append(next());
      } else {
        value.append(escaped(next()));
      }
    }
    throw mistake(start, "the quoted text never ends; close it with " + quote);
  }

  private static char escaped(char c) {
    return switch (c) {
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      default -> c;
    };
  }

  /** The mistake of finding anything but what is wanted here. */
  public IllegalArgumentException unexpected(String advice) {
    String found = text.substring(position, Math.min(text.length(), position + SHOWN_CHARACTERS));
    return mistake(
        offset(),
        (atEnd() ? "the text ends too soon" : '"' + found + "\" is not expected") + "; " + advice);
  }
}
