package dev.runnel.records.expression;

import dev.runnel.records.BadDataException;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Regular expressions that cannot run away. A match may read 50 million characters, and 200 more
 * for each one in the text; past that, or past the end of the stack, the text is bad data.
 */
public final class BoundedMatching {
  private static final long FREE_READS = 50_000_000;
  private static final long READS_FOR_EACH_CHARACTER = 200;

  // More could fill the heap in one replacement, before its length can be checked.
  private static final int FEW_REFERENCES = 9;

  private BoundedMatching() {}

  /**
   * Compiles a regular expression.
   *
   * @throws IllegalArgumentException if it is not valid
   */
  public static Pattern compile(String regex) {
    try {
      return Pattern.compile(regex);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          BadDataException.quote(regex)
              + " is not a regular expression ("
              + e.getDescription()
              + "); put a backslash before a symbol that stands for itself",
          e);
    }
  }

  /** Does any work with a matcher, which must not be kept. */
  public static <T> T run(Pattern pattern, String text, Function<Matcher, T> work) {
    try {
      return work.apply(pattern.matcher(new CountedText(pattern, text)));
    } catch (StackOverflowError _) {
      throw runaway(pattern, text, "repeat a character class, as in [ab]*, not a group: (a|b)*");
    }
  }

  public static boolean matches(Pattern pattern, String text) {
    return run(pattern, text, Matcher::matches);
  }

  public static boolean find(Pattern pattern, String text) {
    return run(pattern, text, Matcher::find);
  }

  /** Replaces every match. The replacement may refer to groups, as in {@link Matcher}. */
  public static String replaceAll(Pattern pattern, String text, String replacement) {
    return run(pattern, text, matcher -> replace(matcher, text, replacement, true));
  }

  public static String replaceFirst(Pattern pattern, String text, String replacement) {
    return run(pattern, text, matcher -> replace(matcher, text, replacement, false));
  }

  /** The pieces between matches, as {@link Pattern#split(CharSequence)} gives them. */
  public static String[] split(Pattern pattern, String text) {
    return run(pattern, text, _ -> pattern.split(new CountedText(pattern, text)));
  }

  private static String replace(Matcher matcher, String text, String replacement, boolean all) {
    if (!matcher.find()) {
      return text;
    }
    int references = TextOperations.count(replacement, "$");
    StringBuilder result = new StringBuilder(text.length() + replacement.length());
    try {
      do {
        if (references > FEW_REFERENCES) {
          Limits.checkLength((long) references * (matcher.end() - matcher.start()));
        }
        matcher.appendReplacement(result, replacement);
        Limits.checkLength(result.length());
      } while (all && matcher.find());
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new BadDataException(
          "bad-replacement",
          "the replacement "
              + BadDataException.quote(replacement)
              + " is wrong ("
              + e.getMessage()
              + "); write \\$ for a dollar sign and \\\\ for a backslash",
          e);
    }
    return matcher.appendTail(result).toString();
  }

  private static BadDataException runaway(Pattern pattern, String text, String advice) {
    return new BadDataException(
        "runaway-regex",
        "the regular expression "
            + BadDataException.quote(pattern)
            + " needs too much work on a text of "
            + text.length()
            + " characters; "
            + advice);
  }

  private static final class CountedText implements CharSequence {
    private final Pattern pattern;
    private final String text;
    private long readsLeft;

    CountedText(Pattern pattern, String text) {
      this.pattern = pattern;
      this.text = text;
      this.readsLeft = FREE_READS + READS_FOR_EACH_CHARACTER * text.length();
    }

    @Override
    public char charAt(int index) {
      if (--readsLeft < 0) {
        throw runaway(pattern, text, "anchor it, and avoid repetitions that overlap: (.*a)+");
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
