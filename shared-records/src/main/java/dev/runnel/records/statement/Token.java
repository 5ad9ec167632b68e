package dev.runnel.records.statement;

import java.util.Locale;

/**
 * A piece of SQL text, in which {@link #HOLE} stands for each expression.
 *
 * @param start the offset of its first character
 */
record Token(Kind kind, String text, int start) {
  /** A code point that Unicode keeps out of all text. */
  static final char HOLE = '\uFFFF';

  static final Token NONE = new Token(Kind.SYMBOL, "", -1);

  enum Kind {
    /** A keyword, name or number. */
    WORD,
    /** In single or dollar quotes. */
    STRING,
    /** In double quotes or backticks. */
    QUOTED_NAME,
    COMMENT,
    /** A {@code ?}. */
    MARKER,
    SYMBOL
  }

  int end() {
    return start + text.length();
  }

  boolean hasHole() {
    return text.indexOf(HOLE) >= 0;
  }

  /** What to compare with keywords and symbols. */
  String key() {
    return text.toUpperCase(Locale.ROOT);
  }
}
