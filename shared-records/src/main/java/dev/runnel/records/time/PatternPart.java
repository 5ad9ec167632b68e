package dev.runnel.records.time;

import java.util.ArrayList;
import java.util.List;

/** A piece of a date pattern: a run of one letter, or text that stands for itself. */
record PatternPart(String source, char letter) {
  static final char LITERAL = 0;

  /** Cuts up a pattern that {@code DateTimeFormatter} accepts. */
  static List<PatternPart> split(String pattern) {
    List<PatternPart> parts = new ArrayList<>();
    for (int start = 0, end; start < pattern.length(); start = end) {
      char first = pattern.charAt(start);
      boolean isLetter = first < 128 && Character.isLetter(first);
      end = start + 1;
      if (isLetter) {
        while (end < pattern.length() && pattern.charAt(end) == first) {
          end++;
        }
      } else if (first == '\'') {
        end = pattern.indexOf('\'', end) + 1;
        while (pattern.startsWith("'", end)) {
          end = pattern.indexOf('\'', end + 1) + 1;
        }
      }
      boolean isBracket = first == '[' || first == ']';
      parts.add(
          new PatternPart(pattern.substring(start, end), isLetter || isBracket ? first : LITERAL));
    }
    return parts;
  }

  static boolean hasAny(List<PatternPart> parts, String letters) {
    return parts.stream().anyMatch(part -> letters.indexOf(part.letter) >= 0);
  }

  /** The parts, with {@code to} in place of any of the letters {@code from}. */
  static List<PatternPart> replace(List<PatternPart> parts, String from, char to) {
    return parts.stream()
        .map(
            part ->
                from.indexOf(part.letter) < 0
                    ? part
                    : new PatternPart(part.source.replace(part.letter, to), to))
        .toList();
  }

  static String join(List<PatternPart> parts) {
    return String.join("", parts.stream().map(PatternPart::source).toList());
  }

  /** What a literal stands for. */
  String text() {
    if (source.equals("''")) {
      return "'";
    }
    return source.startsWith("'")
        ? source.substring(1, source.length() - 1).replace("''", "'")
        : source;
  }
}
