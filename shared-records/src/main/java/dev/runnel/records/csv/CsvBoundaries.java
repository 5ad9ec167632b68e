package dev.runnel.records.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.records.slice.Bytes;
import dev.runnel.records.slice.Slicer;
import java.util.Arrays;

/**
 * Finds the line breaks that end rows, by hopping from quote to quote.
 *
 * <p>Where fields are trimmed, it also moves any spaces around a quoted value to inside the quotes,
 * so that the strict parser reads {@code a, "b,c"} as two fields.
 */
final class CsvBoundaries implements Slicer.Boundaries {
  /** Stands for a character that the dialect lacks: it is in no UTF-8 text, and equals no byte. */
  private static final int ABSENT = 0xFF;

  private final byte[] separator;
  private final int quote;
  private final int escape;
  private final int comment;
  private final boolean trims;

  CsvBoundaries(CsvDialect dialect) {
    separator = String.valueOf(dialect.separator()).getBytes(UTF_8);
    quote = asByte(dialect.quote());
    escape = asByte(dialect.escape());
    comment = asByte(dialect.comment());
    trims = dialect.trims();
  }

  static int asByte(char mark) {
    return mark == CsvDialect.NONE ? ABSENT : mark;
  }

  @Override
  public int last(byte[] bytes, int length, boolean complete) {
    // A row may start at the last byte at the latest, and never between CR and LF.
    int latest = length - 1;
    if (latest > 0 && bytes[latest - 1] == '\r' && bytes[latest] == '\n') {
      latest--;
    }
    int rowStart = 0;
    int at = 0;
    while (at < length) {
      int mark = Bytes.indexOfAny(bytes, at, length, quote, escape, comment);
      int lineStart = Bytes.startOfLastLine(bytes, at, Math.min(mark, latest));
      if (lineStart > at) {
        rowStart = lineStart;
      }
      at = mark == length ? length : pass(bytes, at, mark, length, complete);
    }
    return rowStart;
  }

  /** The position after whatever the mark begins. The text from {@code plain} to it is unmarked. */
  private int pass(byte[] bytes, int plain, int mark, int length, boolean complete) {
    if (bytes[mark] == escape) {
      return mark + 2;
    }
    if (bytes[mark] == comment && startsRow(bytes, plain, mark)) {
      return passComment(bytes, mark, length);
    }
    int start = mark;
    while (start > plain && isPadding(bytes[start - 1])) {
      start--;
    }
    if (bytes[mark] != quote || !startsField(bytes, plain, start)) {
      return mark + 1;
    }
    swap(bytes, start, mark);
    int closing = closingQuote(bytes, start + 1, length);
    int end = closing + 1;
    while (end < length && isPadding(bytes[end])) {
      end++;
    }
    if (end < length ? bytes[end] != quote : complete && closing < length) {
      swap(bytes, closing, end - 1);
    }
    return end;
  }

  /** Blanks a comment's escape characters, so that one at its end cannot hide the line break. */
  private int passComment(byte[] bytes, int from, int length) {
    int end = Bytes.endOfLine(bytes, from, length);
    for (int at = from; at < end; at++) {
      if (bytes[at] == escape) {
        bytes[at] = ' ';
      }
    }
    return end;
  }

  private static boolean startsRow(byte[] bytes, int plain, int at) {
    return at == 0 || (at > plain && Bytes.isLineBreak(bytes[at - 1]));
  }

  private boolean startsField(byte[] bytes, int plain, int at) {
    int before = at - separator.length;
    return startsRow(bytes, plain, at)
        || (before >= plain && Arrays.equals(bytes, before, at, separator, 0, separator.length));
  }

  private int closingQuote(byte[] bytes, int from, int length) {
    int at = Bytes.indexOfAny(bytes, from, length, quote, escape, quote);
    while (at < length && (bytes[at] != quote || (at + 1 < length && bytes[at + 1] == quote))) {
      int step = bytes[at] == quote || bytes[at] == escape ? 2 : 1;
      at = Bytes.indexOfAny(bytes, Math.min(at + step, length), length, quote, escape, quote);
    }
    return at;
  }

  private boolean isPadding(byte b) {
    return trims && (b == ' ' || b == '\t') && b != separator[0];
  }

  private static void swap(byte[] bytes, int a, int b) {
    byte held = bytes[a];
    bytes[a] = bytes[b];
    bytes[b] = held;
  }
}
