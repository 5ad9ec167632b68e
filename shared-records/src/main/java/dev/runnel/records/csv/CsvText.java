package dev.runnel.records.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.records.BadDataException;
import dev.runnel.records.csv.CsvStyle.Quoting;
import dev.runnel.records.slice.ByteSink;
import dev.runnel.records.slice.Bytes;

/** Writes one value's text as UTF-8, quoted or escaped as the style asks. */
final class CsvText {
  private static final int ASCII = 128;
  private static final int LONGEST_COPIED_BY_HAND = 32;

  private final CsvDialect dialect;
  private final Quoting quoting;
  private final byte quote;
  private final byte escape;

  /** The ASCII characters that cannot stand in a bare value. */
  private final boolean[] special = new boolean[ASCII];

  /** The same beyond ASCII, as in a separator such as §. */
  private final String otherSpecials;

  CsvText(CsvStyle style) {
    dialect = style.dialect();
    quoting = dialect.quote() == CsvDialect.NONE ? Quoting.NONE : style.quoting();
    quote = (byte) dialect.quote();
    escape = dialect.escape() == CsvDialect.NONE ? quote : (byte) dialect.escape();
    String specials =
        "\r\n"
            + dialect.separator()
            + dialect.escape()
            + (quoting == Quoting.NONE ? CsvDialect.NONE : dialect.quote())
            + (style.rowEnding().contains("\n") ? "" : style.rowEnding());
    StringBuilder beyondAscii = new StringBuilder();
    for (int i = 0; i < specials.length(); i++) {
      char c = specials.charAt(i);
      if (c < ASCII) {
        special[c] = true;
      } else if (c != CsvDialect.NONE) {
        beyondAscii.append(c);
      }
    }
    otherSpecials = beyondAscii.toString();
  }

  /** Whether whole numbers can be written as they are. */
  boolean leavesDigitsBare() {
    return quoting != Quoting.ALL && !hasSpecial("-0123456789");
  }

  void write(String value, boolean isNumber, boolean startsRow, ByteSink out) {
    String text = dialect.trims() ? value.trim() : value;
    if (isQuotedAnyway(text, isNumber, startsRow)) {
      writeQuoted(text, out);
    } else if (text.length() > LONGEST_COPIED_BY_HAND || !out.writeIfPlain(text, special)) {
      if (!hasSpecial(text)) {
        out.write(text.getBytes(UTF_8));
      } else if (quoting == Quoting.NONE) {
        out.write(escaped(text).getBytes(UTF_8));
      } else {
        writeQuoted(text, out);
      }
    }
  }

  private boolean isQuotedAnyway(String text, boolean isNumber, boolean startsRow) {
    return switch (quoting) {
      case ALL -> true;
      case NON_NUMERIC -> !isNumber;
      case CAUTIOUS ->
          text.isEmpty()
              ? startsRow
              : text.charAt(0) <= '#'
                  || text.charAt(text.length() - 1) <= ' '
                  || (startsRow && looksLikeComment(text));
      case SPARING -> startsRow && !text.isEmpty() && looksLikeComment(text);
      case NONE -> false;
    };
  }

  private boolean looksLikeComment(String text) {
    return text.charAt(0) == '#' || text.charAt(0) == dialect.comment();
  }

  private boolean hasSpecial(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (isSpecial(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  private boolean isSpecial(char c) {
    return c < ASCII ? special[c] : !otherSpecials.isEmpty() && otherSpecials.indexOf(c) >= 0;
  }

  private void writeQuoted(String text, ByteSink out) {
    byte[] bytes = text.getBytes(UTF_8);
    out.write(quote);
    int written = 0;
    int at = Bytes.indexOfAny(bytes, 0, bytes.length, quote, escape, quote);
    while (at < bytes.length) {
      out.write(bytes, written, at - written);
      out.write(escape);
      written = at;
      at = Bytes.indexOfAny(bytes, at + 1, bytes.length, quote, escape, quote);
    }
    out.write(bytes, written, bytes.length - written);
    out.write(quote);
  }

  private String escaped(String text) {
    if (dialect.escape() == CsvDialect.NONE) {
      throw new BadDataException(
          "needs-quoting",
          BadDataException.quote(text)
              + " holds a separator or a line break, and values are not quoted;"
              + " set \"Escape Character\", or another \"Quote Mode\"");
    }
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (isSpecial(c)) {
        escaped.append(dialect.escape());
      }
      escaped.append(c == '\n' ? 'n' : c == '\r' ? 'r' : c);
    }
    return escaped.toString();
  }
}
