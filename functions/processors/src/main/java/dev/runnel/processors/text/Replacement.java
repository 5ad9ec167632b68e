package dev.runnel.processors.text;

import dev.runnel.records.expression.Expression;
import dev.runnel.records.expression.Expression.Embedded;
import dev.runnel.records.expression.Expression.Literal;
import dev.runnel.records.expression.Expression.Part;
import dev.runnel.records.expression.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The text to put in. Only what the user typed can refer to a group of the match: a {@code $1} or a
 * backslash in an attribute's value is text.
 */
final class Replacement {
  private static final Pattern GROUP_NAME = Pattern.compile("\\$\\{\\s*['\"]?\\$\\d");

  private sealed interface Piece {}

  private record Typed(Part part) implements Piece {}

  private record Group(int number) implements Piece {}

  /** An expression that reads a group, as in <code>${'$1':toUpper()}</code>. */
  private record OfGroups(Expression expression) implements Piece {}

  private final List<Piece> pieces;

  private Replacement(List<Piece> pieces) {
    this.pieces = List.copyOf(pieces);
  }

  /** Text in which only expressions are special. */
  static Replacement of(List<Part> parts) {
    return new Replacement(parts.stream().<Piece>map(Typed::new).toList());
  }

  /** Text for the matches of a pattern: {@code $1} is a group, and a backslash escapes. */
  static Replacement forMatches(Expression template, int groups) {
    List<Piece> pieces = new ArrayList<>();
    for (Part part : template.parts()) {
      switch (part) {
        case Literal(String text) -> split(text, groups, pieces);
        case Embedded(Expression expression) ->
            pieces.add(
                GROUP_NAME.matcher(expression.source()).find()
                    ? new OfGroups(expression)
                    : new Typed(part));
      }
    }
    return new Replacement(pieces);
  }

  private static void split(String text, int groups, List<Piece> pieces) {
    StringBuilder plain = new StringBuilder();
    for (int at = 0; at < text.length(); ) {
      char c = text.charAt(at++);
      if (c == '\\' && at < text.length()) {
        plain.append(text.charAt(at++));
      } else if (c == '$' && digit(text, at) <= groups) {
        int number = digit(text, at++);
        while (digit(text, at) <= groups - 10L * number) {
          number = 10 * number + digit(text, at++);
        }
        pieces.add(new Typed(new Literal(plain.toString())));
        pieces.add(new Group(number));
        plain.setLength(0);
      } else {
        plain.append(c);
      }
    }
    pieces.add(new Typed(new Literal(plain.toString())));
  }

  /** The digit's value, or more than any group's number if there is none. */
  private static int digit(String text, int at) {
    boolean isDigit = at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    return isDigit ? text.charAt(at) - '0' : Integer.MAX_VALUE;
  }

  boolean usesGroups() {
    return !pieces.stream().allMatch(Typed.class::isInstance);
  }

  boolean isConstant() {
    return pieces.stream().allMatch(piece -> piece instanceof Typed(Literal _));
  }

  /** The pieces of text that does not {@link #usesGroups}. */
  List<Part> parts() {
    return pieces.stream().map(piece -> ((Typed) piece).part()).toList();
  }

  /** The value of text that does not {@link #usesGroups}. */
  String evaluate(Variables attributes) {
    String[] texts = new String[pieces.size()];
    for (int i = 0; i < texts.length; i++) {
      texts[i] = valueOf(((Typed) pieces.get(i)).part(), attributes);
    }
    return String.join("", texts);
  }

  /** Evaluates what is the same for all of a FlowFile, and gives the writer for each match. */
  BiConsumer<MatchResult, StringBuilder> prepare(Variables attributes) {
    String[] texts = new String[pieces.size()];
    for (int i = 0; i < texts.length; i++) {
      texts[i] = pieces.get(i) instanceof Typed(Part part) ? valueOf(part, attributes) : "";
    }
    return (match, out) -> {
      for (int i = 0; i < texts.length; i++) {
        out.append(
            switch (pieces.get(i)) {
              case Typed _ -> texts[i];
              case Group(int number) -> match.start(number) < 0 ? "" : match.group(number);
              case OfGroups(Expression expression) ->
                  expression.evaluate(new WithGroups(attributes, match));
            });
      }
    };
  }

  private static String valueOf(Part part, Variables attributes) {
    return switch (part) {
      case Literal(String text) -> text;
      case Embedded(Expression expression) -> expression.evaluate(attributes);
    };
  }

  private record WithGroups(Variables attributes, MatchResult match) implements Variables {
    @Override
    public @Nullable String get(String name) {
      if (name.startsWith("$") && digit(name, 1) <= 9 && name.length() <= 3) {
        long number = name.length() == 2 ? digit(name, 1) : 10L * digit(name, 1) + digit(name, 2);
        if (number <= match.groupCount()) {
          return match.group((int) number);
        }
      }
      return attributes.get(name);
    }

    @Override
    public Set<String> names() {
      return attributes.names();
    }
  }
}
