package dev.runnel.records.expression;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Call.Argument;

/** {@code getDelimitedField}: one field of a line such as a CSV row. */
record DelimitedFields(char delimiter, char quote, char escape, boolean strip) {
  static Node compile(Call call) {
    Argument<Integer> index = call.integer(0);
    Argument<Character> delimiter = character(call, 1, ',');
    Argument<Character> quote = character(call, 2, '"');
    Argument<Character> escape = character(call, 3, '\\');
    Node strip = call.argumentOr(4, false);
    return call.onText(
        "",
        (line, variables) ->
            new DelimitedFields(
                    delimiter.get(variables),
                    quote.get(variables),
                    escape.get(variables),
                    strip.isTrue(variables))
                .field(line, index.get(variables)));
  }

  private static Argument<Character> character(Call call, int index, char fallback) {
    if (index >= call.arguments().size()) {
      return _ -> fallback;
    }
    return call.prepared(
        index,
        text -> {
          if (text.length() != 1) {
            throw new IllegalArgumentException(
                BadDataException.quote(text)
                    + " cannot be a delimiter, quote or escape; use one character");
          }
          return text.charAt(0);
        });
  }

  /** The field at an index counted from 1, or empty text if there is none. */
  private String field(String line, int index) {
    int current = 1;
    int start = 0;
    boolean quoted = false;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (c == escape) {
        i++;
      } else if (c == quote) {
        quoted = !quoted;
      } else if (c == delimiter && !quoted) {
        if (current++ == index) {
          return text(line, start, i);
        }
        start = i + 1;
      }
    }
    return current == index ? text(line, start, line.length()) : "";
  }

  private String text(String line, int start, int end) {
    if (!strip) {
      return line.substring(start, end);
    }
    StringBuilder text = new StringBuilder(end - start);
    boolean escaped = false;
    for (int i = start; i < end; i++) {
      char c = line.charAt(i);
      if (escaped || (c != escape && c != quote)) {
        text.append(c);
      }
      escaped = !escaped && c == escape;
    }
    return text.toString();
  }
}
