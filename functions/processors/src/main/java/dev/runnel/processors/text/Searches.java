package dev.runnel.processors.text;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.BoundedMatching;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.expression.Variables;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The edits that look for something in the text. */
final class Searches {
  private static final int LONGEST_RESULT = 64 << 20;
  private static final String DEFAULT_MARK = ":-";

  private Searches() {}

  /** The pattern with the values of its expressions quoted, so that they match only themselves. */
  static Pattern pattern(Expression search, Function<Expression, String> values) {
    StringBuilder regex = new StringBuilder();
    for (Expression.Part part : search.parts()) {
      regex.append(
          switch (part) {
            case Expression.Literal(String text) -> text;
            case Expression.Embedded(Expression value) -> Pattern.quote(values.apply(value));
          });
    }
    return BoundedMatching.compile(regex.toString());
  }

  private static Pattern patternFor(Expression search, Variables attributes) {
    try {
      return pattern(search, value -> value.evaluate(attributes));
    } catch (IllegalArgumentException e) {
      throw new BadDataException("invalid-regex", String.valueOf(e.getMessage()), e);
    }
  }

  /** The sample is the pattern itself if the search has no expressions. */
  static Edit regex(Expression search, Pattern sample, Replacement replacement) {
    boolean constant = search.constant().isPresent();
    // Otherwise .* would match once more, on nothing, at the end of the text.
    boolean once = sample.pattern().equals(".*");
    return attributes -> {
      Pattern pattern = constant ? sample : patternFor(search, attributes);
      BiConsumer<MatchResult, StringBuilder> writer = replacement.prepare(attributes);
      return (text, _, out) ->
          BoundedMatching.run(
              pattern,
              text,
              matcher -> {
                int done = 0;
                for (boolean found = matcher.find(); found; found = !once && matcher.find()) {
                  writer.accept(matcher, out.append(text, done, matcher.start()));
                  done = matcher.end();
                  checkSize(out);
                }
                return out.append(text, done, text.length());
              });
    };
  }

  static Edit literal(Expression search, Expression replacement, TextView view) {
    return attributes -> {
      String wanted = view.of(search.evaluate(attributes));
      String value = view.of(replacement.evaluate(attributes));
      if (wanted.isEmpty()) {
        throw new BadDataException(
            "empty-search", search + " is empty, so there is nothing to search for; set it first");
      }
      return (text, _, out) -> {
        int done = 0;
        for (int at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, done)) {
          checkSize(out.append(text, done, at).append(value));
          done = at + wanted.length();
        }
        out.append(text, done, text.length());
      };
    };
  }

  /** Fills in <code>${name}</code> and <code>${name:-default}</code> where the text has them. */
  static Edit variables() {
    return attributes -> (text, _, out) -> substitute(text, attributes, out);
  }

  private static void substitute(String text, Variables attributes, StringBuilder out) {
    int done = 0;
    for (int open = text.indexOf("${"); open >= 0; open = text.indexOf("${", done)) {
      if (open > done && text.charAt(open - 1) == '$') {
        out.append(text, done, open).append('{');
        done = open + 2;
        continue;
      }
      int close = text.indexOf('}', open);
      if (close < 0) {
        break;
      }
      int mark = text.indexOf(DEFAULT_MARK, open, close);
      String value = attributes.get(text.substring(open + 2, mark < 0 ? close : mark));
      out.append(text, done, open);
      if (value != null) {
        checkSize(out.append(value));
      } else if (mark >= 0) {
        out.append(text, mark + DEFAULT_MARK.length(), close);
      } else {
        out.append(text, open, close + 1);
      }
      done = close + 1;
    }
    out.append(text, done, text.length());
  }

  static void checkSize(StringBuilder out) {
    if (out.length() > LONGEST_RESULT) {
      throw new BadDataException(
          "too-large",
          "the replacements make a stretch of the text longer than 64 million characters; split the"
              + " content first");
    }
  }
}
