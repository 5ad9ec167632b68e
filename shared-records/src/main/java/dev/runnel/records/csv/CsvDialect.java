package dev.runnel.records.csv;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * How fields are marked off. Any of the quote, escape and comment characters may be {@link #NONE};
 * with no escape character, a quote inside quotes is doubled.
 *
 * @param trims whether white space around a value is dropped
 */
public record CsvDialect(
    char separator,
    char quote,
    char escape,
    char comment,
    @Nullable String nullText,
    boolean trims,
    Charset charset) {
  /** Half a surrogate pair, which no field can start with. */
  public static final char NONE = '\uDFFF';

  /**
   * Checks the characters.
   *
   * @throws IllegalArgumentException if one has two jobs
   */
  public CsvDialect {
    escape = escape == quote ? NONE : escape;
    String marks = new String(new char[] {separator, quote, escape, comment, '\r', '\n'});
    for (int i = 0; i < marks.length(); i++) {
      if (marks.charAt(i) != NONE && marks.lastIndexOf(marks.charAt(i)) > i) {
        throw new IllegalArgumentException(
            "the separator, quote, escape and comment characters must differ from each other"
                + " and from line breaks; change one of them");
      }
    }
  }

  /** Whether the character is free to be the separator. */
  boolean allowsSeparator(char candidate) {
    return candidate != quote && candidate != escape && candidate != comment;
  }

  CsvDialect withSeparator(char other) {
    return new CsvDialect(other, quote, escape, comment, nullText, trims, charset);
  }

  CsvDialect withoutNullText() {
    return new CsvDialect(separator, quote, escape, comment, null, trims, charset);
  }
}
