package dev.runnel.records.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.records.jsonpath.Json;
import dev.runnel.records.slice.Bytes;
import dev.runnel.records.slice.RowTemplate;
import dev.runnel.records.slice.Slice;
import org.jspecify.annotations.Nullable;

/**
 * The plain tokens of a slice, for {@link FlatObjects}. A word or number is not checked for what
 * follows it, since the caller goes on only after a comma or a brace.
 */
final class PlainTokens {
  /** What stands for a value that must be left to Jackson. */
  enum NotPlain {
    VALUE
  }

  static final Object NOT_PLAIN = NotPlain.VALUE;
  static final long NO_NUMBER = Long.MIN_VALUE;

  private static final int LONG_DIGITS = 18;
  private static final int LONGEST_NUMBER = 100;
  private static final byte[] NULL = "null".getBytes(UTF_8);
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);

  private final byte[] bytes;
  private final int end;
  private final int longestString;
  private int at;
  private long line;

  PlainTokens(Slice slice, int longestString) {
    this.bytes = slice.bytes();
    this.end = slice.length();
    this.longestString = longestString;
    this.line = slice.firstLine();
  }

  long line() {
    return line;
  }

  boolean atEnd() {
    skipSpace();
    return at == end;
  }

  /** Passes over the character, if it is the next after any white space. */
  boolean skip(char expected) {
    if (at < end && bytes[at] <= ' ') {
      skipSpace();
    }
    if (at < end && bytes[at] == expected) {
      at++;
      return true;
    }
    return false;
  }

  boolean skip(byte[] expected) {
    if (at < end && bytes[at] <= ' ') {
      skipSpace();
    }
    if (end - at < expected.length) {
      return false;
    }
    for (int i = 0; i < expected.length; i++) {
      if (bytes[at + i] != expected[i]) {
        return false;
      }
    }
    at += expected.length;
    return true;
  }

  private void skipSpace() {
    for (; at < end && JsonBoundaries.isSpace(bytes[at]); at++) {
      if (bytes[at] == '\n' || (bytes[at] == '\r' && (at + 1 == end || bytes[at + 1] != '\n'))) {
        line++;
      }
    }
  }

  /** The name after an opening quote, or null if it is not plain. */
  @Nullable String restOfName() {
    int start = at;
    return restOfString(true) instanceof String name && at - start < Json.LONGEST_NAME
        ? name
        : null;
  }

  /** The string after an opening quote, or {@link #NOT_PLAIN}. */
  @SuppressWarnings("deprecation") // For ASCII this constructor is right, and the fastest.
  Object restOfString(boolean wanted) {
    int start = at;
    int close = Bytes.endOfJsonText(bytes, start, end, true);
    boolean ascii = close == end || bytes[close] >= 0;
    if (!ascii) {
      close = Bytes.endOfJsonText(bytes, close, end, false);
    }
    if (close == end || bytes[close] != '"' || close - start > longestString) {
      return NOT_PLAIN;
    }
    at = close + 1;
    if (ascii) {
      return wanted ? new String(bytes, 0, start, close - start) : RowTemplate.UNREAD;
    }
    String text = new String(bytes, start, close - start, UTF_8);
    return text.indexOf('\uFFFD') >= 0 ? NOT_PLAIN : wanted ? text : RowTemplate.UNREAD;
  }

  /** A whole number that surely fits a long; else {@link #NO_NUMBER}, with nothing read. */
  long wholeNumber() {
    boolean negative = at < end && bytes[at] == '-';
    int start = negative ? at + 1 : at;
    int stop = start;
    long sum = 0;
    for (; stop < end && isDigit(bytes[stop]); stop++) {
      sum = sum * 10 + (bytes[stop] - '0');
    }
    if (!isWholePart(start, stop)
        || stop - start > LONG_DIGITS
        || stop == end
        || bytes[stop] == '.'
        || (bytes[stop] | ' ') == 'e') {
      return NO_NUMBER;
    }
    at = stop;
    return negative ? -sum : sum;
  }

  /** Null, a boolean, the spelling of a number, or {@link #NOT_PLAIN}. */
  @Nullable Object word() {
    if (skip(NULL)) {
      return null;
    }
    if (skip(TRUE)) {
      return true;
    }
    return skip(FALSE) ? (Object) false : spelling();
  }

  private Object spelling() {
    int first = at;
    int start = at < end && bytes[at] == '-' ? at + 1 : at;
    at = start;
    boolean valid = skipDigits() && isWholePart(start, at);
    if (at < end && bytes[at] == '.') {
      at++;
      valid &= skipDigits();
    }
    if (at < end && (bytes[at] | ' ') == 'e') {
      at += at + 1 < end && (bytes[at + 1] == '-' || bytes[at + 1] == '+') ? 2 : 1;
      valid &= skipDigits();
    }
    return valid && at - first <= LONGEST_NUMBER
        ? new String(bytes, first, at - first, ISO_8859_1)
        : NOT_PLAIN;
  }

  private boolean skipDigits() {
    int start = at;
    while (at < end && isDigit(bytes[at])) {
      at++;
    }
    return at > start;
  }

  private boolean isWholePart(int start, int stop) {
    return stop == start + 1 || (stop > start && bytes[start] != '0');
  }

  private static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }
}
