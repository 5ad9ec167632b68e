package dev.runnel.records.statement;

import java.util.List;

/**
 * A stretch of a template, to be filled in with the values of its expressions.
 *
 * @param texts what stands before, between and after the expressions
 * @param first the number of the first expression in the whole template
 * @param source the stretch as it was typed, for messages
 */
record Blank(List<String> texts, int first, String source) {
  int holes() {
    return texts.size() - 1;
  }

  /** Whether it is one expression and nothing else. */
  boolean isWhole() {
    return holes() == 1 && texts.getFirst().isEmpty() && texts.getLast().isEmpty();
  }

  String fill(String[] values) {
    if (isWhole()) {
      return values[first];
    }
    String[] pieces = new String[2 * holes() + 1];
    for (int i = 0; i < pieces.length; i++) {
      pieces[i] = i % 2 == 0 ? texts.get(i / 2) : values[first + i / 2];
    }
    return String.join("", pieces);
  }
}
