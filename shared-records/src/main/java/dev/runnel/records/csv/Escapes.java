package dev.runnel.records.csv;

/**
 * Escape sequences, of which FastCSV knows nothing. An escaped separator, quote or line break is
 * hidden from it behind half a surrogate pair, which decoded text never has after an ASCII
 * character, and is put back in the field.
 */
final class Escapes {
  private static final char FIRST_MASK = '\uDC00';
  private static final String LETTERS = "nrtbf";
  private static final String MEANINGS = "\n\r\t\b\f";

  private final char escape;
  private final char comment;
  private final String masked;
  private boolean afterEscape;
  private int hiddenLines;

  Escapes(CsvDialect dialect) {
    escape = dialect.escape();
    comment = dialect.comment();
    masked = "\n\r" + dialect.separator() + dialect.quote();
  }

  /** Masks the next part of the text. */
  void mask(char[] text, int from, int to) {
    for (int at = from; at < to; at++) {
      int index = afterEscape ? masked.indexOf(text[at]) : -1;
      afterEscape = !afterEscape && text[at] == escape;
      if (index >= 0) {
        text[at] = (char) (FIRST_MASK + index);
      }
    }
  }

  /** Resolves a field's sequences in place, and gives its new end. Unknown ones stay as typed. */
  int resolve(char[] text, int from, int to) {
    int end = from;
    for (int at = from; at < to; at++) {
      int meaning = text[at] == escape && at + 1 < to ? meaning(text[at + 1]) : -1;
      text[end++] = meaning < 0 ? text[at] : (char) meaning;
      if (meaning >= 0 && text[++at] == FIRST_MASK) {
        hiddenLines++;
      }
    }
    return end;
  }

  private int meaning(char c) {
    if (c >= FIRST_MASK && c < FIRST_MASK + masked.length()) {
      return masked.charAt(c - FIRST_MASK);
    }
    int letter = LETTERS.indexOf(c);
    return letter >= 0 ? MEANINGS.charAt(letter) : c == escape || c == comment ? c : -1;
  }

  /** The line breaks resolved so far, which the parser has not counted. */
  int hiddenLines() {
    return hiddenLines;
  }
}
