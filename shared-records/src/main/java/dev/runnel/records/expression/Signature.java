package dev.runnel.records.expression;

import java.util.Arrays;
import java.util.List;

/**
 * How a function is called, written as in the manual: {@code substring(start, end?)} has an
 * optional argument, and {@code in(value...)} takes one or more.
 */
public record Signature(String text) {
  public static List<Signature> all(String... texts) {
    return Arrays.stream(texts).map(Signature::new).toList();
  }

  public String name() {
    return text.substring(0, text.indexOf('('));
  }

  /**
   * Checks the number of arguments of a call at an offset.
   *
   * @throws IllegalArgumentException if it is wrong
   */
  public void check(int arguments, int offset) {
    long named = text.endsWith("()") ? 0 : 1 + count(',');
    if (arguments < named - count('?') || (arguments > named && !text.contains("..."))) {
      throw Cursor.mistake(
          offset,
          name()
              + " cannot take "
              + arguments
              + (arguments == 1 ? " argument" : " arguments")
              + "; write "
              + text);
    }
  }

  private long count(char symbol) {
    return text.chars().filter(c -> c == symbol).count();
  }
}
