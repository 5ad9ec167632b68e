package dev.runnel.records.sql.scalar;

import dev.runnel.records.BadDataException;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A pattern of LIKE. Matching never takes longer than the text's length times the pattern's. */
final class LikePattern implements Predicate<String> {
  /** The escape character of a pattern that has none. */
  static final int NO_ESCAPE = -1;

  private static final int ANY_ONE = -1;
  private static final int ANY_RUN = -2;

  private final int[] symbols;

  private LikePattern(int[] symbols) {
    this.symbols = symbols;
  }

  static Predicate<String> compile(String pattern, int escape) {
    int[] symbols = symbols(pattern, escape);
    int start = symbols.length > 0 && symbols[0] == ANY_RUN ? 1 : 0;
    int end =
        symbols.length - (symbols.length > start && symbols[symbols.length - 1] == ANY_RUN ? 1 : 0);
    if (Arrays.stream(symbols, start, end).anyMatch(symbol -> symbol < 0)) {
      return new LikePattern(symbols);
    }
    String fixed = new String(symbols, start, end - start);
    if (start > 0) {
      return end < symbols.length ? text -> text.contains(fixed) : text -> text.endsWith(fixed);
    }
    return end < symbols.length ? text -> text.startsWith(fixed) : fixed::equals;
  }

  private static int[] symbols(String pattern, int escape) {
    IntStream.Builder symbols = IntStream.builder();
    int[] typed = pattern.codePoints().toArray();
    int at = 0;
    while (at < typed.length) {
      int next = typed[at++];
      if (next != escape) {
        symbols.add(next == '%' ? ANY_RUN : next == '_' ? ANY_ONE : next);
      } else if (at < typed.length) {
        symbols.add(typed[at++]);
      } else {
        throw new IllegalArgumentException(
            BadDataException.quote(pattern) + " ends with its escape character; double it");
      }
    }
    return symbols.build().toArray();
  }

  @Override
  public boolean test(String text) {
    int next = 0;
    int at = 0;
    int afterRun = -1;
    int runEnd = 0;
    while (at < text.length()) {
      int character = text.codePointAt(at);
      if (next < symbols.length && symbols[next] == ANY_RUN) {
        afterRun = ++next;
        runEnd = at;
      } else if (next < symbols.length
          && (symbols[next] == ANY_ONE || symbols[next] == character)) {
        next++;
        at += Character.charCount(character);
      } else if (afterRun >= 0) {
        runEnd += Character.charCount(text.codePointAt(runEnd));
        at = runEnd;
        next = afterRun;
      } else {
        return false;
      }
    }
    while (next < symbols.length && symbols[next] == ANY_RUN) {
      next++;
    }
    return next == symbols.length;
  }
}
