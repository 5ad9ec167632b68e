package dev.runnel.records.slice;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches in UTF-8 text, eight bytes at a time. A search that finds nothing gives its end. */
public final class Bytes {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;
  private static final long TOP_THREE_BITS = 0xE0E0E0E0E0E0E0E0L;

  private Bytes() {}

  /** The position of the first of an ASCII character. */
  public static int indexOf(byte[] bytes, int from, int to, int character) {
    return indexOfAny(bytes, from, to, character, character, character);
  }

  /** The position of the first of three ASCII characters, which need not differ. */
  public static int indexOfAny(byte[] bytes, int from, int to, int a, int b, int c) {
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long word = (long) WORDS.get(bytes, at);
      long found = firstMatch(word, a) | firstMatch(word, b) | firstMatch(word, c);
      if (found != 0) {
        return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
      }
    }
    while (at < to && bytes[at] != a && bytes[at] != b && bytes[at] != c) {
      at++;
    }
    return at;
  }

  /** The position of the first quote, backslash, control character or, if asked, non-ASCII byte. */
  public static int endOfJsonText(byte[] bytes, int from, int to, boolean asciiOnly) {
    long beyondAscii = asciiOnly ? ~LOW_BITS : 0;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long word = (long) WORDS.get(bytes, at);
      long controls = firstMatch(word & TOP_THREE_BITS, 0);
      long found = firstMatch(word, '"') | firstMatch(word, '\\') | controls | (word & beyondAscii);
      if (found != 0) {
        return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
      }
    }
    while (at < to
        && (bytes[at] < 0
            ? !asciiOnly
            : bytes[at] >= ' ' && bytes[at] != '"' && bytes[at] != '\\')) {
      at++;
    }
    return at;
  }

  /** The position of the first line break. */
  public static int endOfLine(byte[] bytes, int from, int to) {
    return indexOfAny(bytes, from, to, '\n', '\r', '\n');
  }

  /** The position after the last line break, or {@code from} if there is none. */
  public static int startOfLastLine(byte[] bytes, int from, int to) {
    int at = to;
    while (at > from && !isLineBreak(bytes[at - 1])) {
      at--;
    }
    return at;
  }

  /** Counts line breaks: LF, CR, or the two together. */
  public static int lineBreaks(byte[] bytes, int length) {
    int count = 0;
    int at = 0;
    for (; at < length - Long.BYTES; at += Long.BYTES) {
      long word = (long) WORDS.get(bytes, at);
      long returns = firstMatch(word, '\r');
      if (returns != 0) {
        returns = matches(word, '\r') & ~matches((long) WORDS.get(bytes, at + 1), '\n');
      }
      count += Long.bitCount(matches(word, '\n') | returns);
    }
    for (; at < length; at++) {
      if (bytes[at] == '\n' || (bytes[at] == '\r' && (at + 1 == length || bytes[at + 1] != '\n'))) {
        count++;
      }
    }
    return count;
  }

  public static boolean isLineBreak(int c) {
    return c == '\n' || c == '\r';
  }

  /** Like {@link #matches}, and cheaper, but only its lowest bit is to be trusted. */
  private static long firstMatch(long word, int character) {
    long difference = word ^ (EACH_BYTE * character);
    return (difference - EACH_BYTE) & ~difference & ~LOW_BITS;
  }

  /** The top bit of each byte that equals the character. */
  private static long matches(long word, int character) {
    long difference = word ^ (EACH_BYTE * character);
    return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
  }
}
