package dev.runnel.records.statement;

import java.util.Locale;
import java.util.Set;

/** Says which text is safe to write into SQL as the name of a table or column. */
public final class Identifiers {
  /** Words that would be taken for syntax or for a value, and so change the statement. */
  private static final Set<String> RESERVED =
      Grammar.words(
          "ALL AND AS CASE CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER DEFAULT DELETE"
              + " DISTINCT FALSE FROM IGNORE INSERT INTO LATERAL NOT NULL ONLY OR SELECT"
              + " SESSION_USER SET TABLE TRUE UNION UPDATE VALUES WHERE");

  private Identifiers() {}

  /** Whether it is a name that needs no quotes, or several joined by dots. */
  public static boolean isPlain(String name) {
    boolean atStart = true;
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (atStart ? !Character.isLetter(c) && c != '_' : !isPart(c) && c != '.') {
        return false;
      }
      atStart = c == '.';
    }
    return !atStart && !isReserved(name);
  }

  /** Whether it can be a piece of one name, such as the date in {@code log_20240131}. */
  static boolean isPiece(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!isPart(text.charAt(i))) {
        return false;
      }
    }
    return !text.isEmpty();
  }

  static boolean isReserved(String word) {
    return RESERVED.contains(word.toUpperCase(Locale.ROOT));
  }

  private static boolean isPart(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '$';
  }
}
