package dev.runnel.records.json;

/**
 * How to write JSON.
 *
 * @param allowsExponents whether a decimal may be written like 1E+3
 */
public record JsonStyle(Layout layout, boolean omitsNulls, boolean allowsExponents) {
  /** How the records stand together. */
  public enum Layout {
    ARRAY("[", ",", "]", "[]"),
    INDENTED_ARRAY("[ ", ", ", " ]", "[ ]"),
    LINES("", "\n", "", "");

    final String opening;
    final String between;
    final String closing;
    final String whenEmpty;

    Layout(String opening, String between, String closing, String whenEmpty) {
      this.opening = opening;
      this.between = between;
      this.closing = closing;
      this.whenEmpty = whenEmpty;
    }
  }
}
