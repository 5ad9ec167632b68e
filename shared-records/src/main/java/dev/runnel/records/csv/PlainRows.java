package dev.runnel.records.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.records.BadDataException;
import dev.runnel.records.slice.Bytes;
import dev.runnel.records.slice.Slice;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * A shortcut for slices that have no quote, escape or comment: it cuts the bytes themselves, and
 * decodes each value once. At anything unusual it gives up, and {@link CsvRows} starts over.
 */
final class PlainRows {
  private static final int ASCII = 128;
  private static final int LONGEST_WIDENED = 64;

  private final byte[] bytes;
  private final CsvDialect dialect;
  private final CsvHeader header;
  private final CsvRows.Cells cells;
  private final byte[] nullText;
  private final char[] widened = new char[LONGEST_WIDENED];

  private PlainRows(byte[] bytes, CsvDialect dialect, CsvHeader header, CsvRows.Cells cells) {
    this.bytes = bytes;
    this.dialect = dialect;
    this.header = header;
    this.cells = cells;
    this.nullText = Objects.requireNonNullElse(dialect.nullText(), "").getBytes(UTF_8);
  }

  /** Gives the slice's rows to new cells, by the shortcut where it can. */
  static <C extends CsvRows.Cells> C read(
      Slice slice, CsvDialect dialect, CsvHeader header, Supplier<C> newCells) {
    if (applies(slice, dialect, header)) {
      C cells = newCells.get();
      if (new PlainRows(slice.bytes(), dialect, header, cells).tryAll(slice)) {
        return cells;
      }
    }
    C cells = newCells.get();
    new CsvRows(slice, dialect, header, cells).readAll();
    return cells;
  }

  private static boolean applies(Slice slice, CsvDialect dialect, CsvHeader header) {
    return slice.ending() != Slice.Ending.OVERSIZED
        && slice.firstLine() > header.line()
        && dialect.separator() < ASCII
        && Bytes.indexOfAny(
                slice.bytes(),
                0,
                slice.length(),
                CsvBoundaries.asByte(dialect.quote()),
                CsvBoundaries.asByte(dialect.escape()),
                CsvBoundaries.asByte(dialect.comment()))
            == slice.length();
  }

  private boolean tryAll(Slice slice) {
    int length = slice.length();
    int separator = dialect.separator();
    long line = slice.firstLine();
    try {
      for (int at = 0; at < length; line++) {
        int column = 0;
        int end;
        boolean blank = true;
        do {
          end = Bytes.indexOfAny(bytes, at, length, separator, '\n', '\r');
          int from = dialect.trims() ? pastPadding(at, end) : at;
          int to = dialect.trims() ? beforePadding(from, end) : end;
          blank &= from == to;
          if (!cell(column++, from, isNull(from, to) ? from : to, line)) {
            return false;
          }
          at = end + 1;
        } while (end < length && bytes[end] == separator);
        if (at < length && bytes[end] == '\r' && bytes[at] == '\n') {
          at++;
        }
        if (!blank) {
          cells.endRow(column, line);
        }
      }
      return true;
    } catch (BadDataException _) {
      return false;
    }
  }

  private int pastPadding(int from, int to) {
    int at = from;
    while (at < to && (bytes[at] & 0xFF) <= ' ') {
      at++;
    }
    return at;
  }

  private int beforePadding(int from, int to) {
    int at = to;
    while (at > from && (bytes[at - 1] & 0xFF) <= ' ') {
      at--;
    }
    return at;
  }

  private boolean isNull(int from, int to) {
    if (to - from != nullText.length) {
      return false;
    }
    for (int i = 0; i < nullText.length; i++) {
      if (bytes[from + i] != nullText[i]) {
        return false;
      }
    }
    return true;
  }

  /** False for bytes that may not be text, a byte-order mark, or what may be the header again. */
  private boolean cell(int column, int from, int to, long line) {
    boolean asText = column > 0 && cells.takesText(column);
    if (from == to) {
      return column > 0 || !header.hasName(0, widened, 0, 0);
    }
    char[] text = widened;
    int length = to - from;
    if (asText || !widen(from, to)) {
      String decoded = new String(bytes, from, length, UTF_8);
      if (decoded.indexOf('\uFFFD') >= 0 || decoded.charAt(0) == '\uFEFF') {
        return false;
      }
      if (asText) {
        cells.text(column, decoded);
        return true;
      }
      length = decoded.length();
      text = length <= widened.length ? widened : new char[length];
      decoded.getChars(0, length, text, 0);
    }
    if (column == 0 && header.hasName(0, text, 0, length)) {
      return false;
    }
    cells.cell(column, text, 0, length, line);
    return true;
  }

  /** Copies a short value into {@link #widened}; false if it is long or not ASCII. */
  private boolean widen(int from, int to) {
    if (to - from > widened.length) {
      return false;
    }
    int signs = 0;
    for (int at = from; at < to; at++) {
      signs |= bytes[at];
      widened[at - from] = (char) bytes[at];
    }
    return signs >= 0;
  }
}
