package dev.runnel.processors.text;

import dev.runnel.records.expression.Expression;
import dev.runnel.records.expression.Variables;

/** A way to change text, given a FlowFile's attributes. */
@FunctionalInterface
interface Edit {
  /** Changes the lines, or the whole text, of one FlowFile. */
  @FunctionalInterface
  interface Rewrite {
    /**
     * Appends the changed text.
     *
     * @param bodyEnd where the line's terminator starts; the length, if there is none
     */
    void apply(String text, int bodyEnd, StringBuilder out);
  }

  Rewrite prepare(Variables attributes);

  static Edit surround(Expression before, Expression after, TextView view) {
    return attributes -> {
      String prefix = view.of(before.evaluate(attributes));
      String suffix = view.of(after.evaluate(attributes));
      return (text, bodyEnd, out) ->
          out.append(prefix)
              .append(text, 0, bodyEnd)
              .append(suffix)
              .append(text, bodyEnd, text.length());
    };
  }

  static Edit always(Expression replacement, TextView view) {
    return attributes -> {
      String value = view.of(replacement.evaluate(attributes));
      return (text, bodyEnd, out) -> out.append(value).append(text, bodyEnd, text.length());
    };
  }
}
