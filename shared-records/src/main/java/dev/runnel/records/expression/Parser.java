package dev.runnel.records.expression;

import dev.runnel.records.Suggestions;
import dev.runnel.records.expression.Syntax.Braces;
import dev.runnel.records.expression.Syntax.Constant;
import dev.runnel.records.expression.Syntax.Invocation;
import dev.runnel.records.expression.Syntax.Template;
import dev.runnel.records.expression.Syntax.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads text with expressions in it. */
final class Parser {
  private static final String NOT_IN_NAMES = "$|{}()[],:;/*'\" \t\r\n";
  private static final Pattern STARTS_A_CALL =
      Pattern.compile("\\{\\s*+(?:(?:[\\w.-]++|'[^']*+')\\s*+:\\s*+)?\\w++\\(");
  private static final Pattern PARAMETER = Pattern.compile("(?<!#)#\\{('?)([^{}']++)\\1}");

  private final Cursor cursor;
  private final Map<String, String> parameters;
  private int depth;

  private Parser(Cursor cursor, Map<String, String> parameters, int depth) {
    this.cursor = cursor;
    this.parameters = parameters;
    this.depth = depth;
  }

  static Template parse(String source, Map<String, String> parameters) {
    return new Parser(new Cursor(source, 0), parameters, 0).template();
  }

  /** Before a brace, two dollar signs stand for one, and an odd one out starts an expression. */
  private Template template() {
    List<Syntax> pieces = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    while (!cursor.atEnd()) {
      String plain = cursor.takeWhile(c -> c != '$');
      text.append(depth > 0 && plain.contains("#{") ? withParameters(plain) : plain);
      int start = cursor.offset();
      int dollars = cursor.takeWhile(c -> c == '$').length();
      Braces braces = cursor.sees("{") && dollars % 2 == 1 ? braces() : null;
      if (braces != null) {
        addText(pieces, text.repeat('$', dollars / 2));
        pieces.add(braces);
      } else if (cursor.sees("{")) {
        text.repeat('$', dollars / 2);
      } else {
        text.append(cursor.since(start));
      }
    }
    addText(pieces, text);
    return new Template(pieces);
  }

  /** Fills in the parameters of quoted text. Those outside expressions are the loader's. */
  private String withParameters(String text) {
    return PARAMETER
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(parameters.getOrDefault(found.group(2), found.group())));
  }

  private static void addText(List<Syntax> pieces, StringBuilder text) {
    if (!text.isEmpty()) {
      pieces.add(new Constant(text.toString()));
      text.setLength(0);
    }
  }

  /** Null for a brace that is never closed: it and all that follows are text. */
  private @Nullable Braces braces() {
    int brace = cursor.offset();
    try {
      cursor.next();
      return new Braces(chain(), brace - 1, cursor.offset());
    } catch (IllegalArgumentException e) {
      cursor.moveTo(brace);
      if (skipToClosingBrace() || STARTS_A_CALL.matcher(cursor.since(brace)).lookingAt()) {
        throw e;
      }
      return null;
    }
  }

  private boolean skipToClosingBrace() {
    int open = 0;
    while (!cursor.atEnd()) {
      char c = cursor.next();
      if (c == '{') {
        open++;
      } else if (c == '}' && --open == 0) {
        return true;
      }
    }
    return false;
  }

  /** A subject and its calls, through the closing brace. */
  private Syntax chain() {
    int outerDepth = depth;
    descend();
    skipBlanks();
    Syntax result = subject();
    for (int end = cursor.offset(); accept(":"); end = cursor.offset()) {
      descend();
      skipBlanks();
      int start = cursor.offset();
      String name = name();
      if (name.isEmpty()) {
        throw cursor.unexpected("name a function after the colon, as in ${name:toUpper()}");
      }
      if (!accept("(")) {
        throw cursor.unexpected(
            "add brackets to call " + name + "(), or quote a name that has a colon: ${'a:b'}");
      }
      result = new Invocation(name, result, arguments(), start, end);
    }
    if (!accept("}")) {
      throw cursor.unexpected(
          cursor.atEnd()
              ? "close the expression with }"
              : "continue with :function() or }, or quote a name that has special characters:"
                  + " ${'a name'}");
    }
    depth = outerDepth;
    return result;
  }

  private void descend() {
    if (++depth > Limits.DEEPEST_NESTING) {
      throw Cursor.mistake(
          cursor.offset(),
          "calls are chained and nested more than "
              + Limits.DEEPEST_NESTING
              + " deep; split the expression over several attributes");
    }
  }

  private Syntax subject() {
    int start = cursor.offset();
    if (cursor.accept("#{")) {
      return parameter();
    }
    if (cursor.accept("${")) {
      return new Variable(chain());
    }
    if (cursor.seesQuote()) {
      return new Variable(text());
    }
    String name = isDigit(cursor.peek()) ? "" : name();
    if (name.isEmpty()) {
      throw cursor.unexpected(
          "name an attribute, in quotes if it starts with a digit or a symbol: ${'1st'};"
              + " for the text ${, write $${");
    }
    int end = cursor.offset();
    if (accept("(")) {
      return new Invocation(name, null, arguments(), start, start);
    }
    cursor.moveTo(end);
    return new Variable(new Constant(name));
  }

  private List<Syntax> arguments() {
    List<Syntax> arguments = new ArrayList<>();
    if (accept(")")) {
      return arguments;
    }
    do {
      skipBlanks();
      arguments.add(argument());
    } while (accept(","));
    if (!accept(")")) {
      throw cursor.unexpected("separate arguments with commas, and close the call with )");
    }
    return arguments;
  }

  private Syntax argument() {
    if (cursor.accept("#{")) {
      return parameter();
    }
    if (cursor.accept("${")) {
      return chain();
    }
    if (cursor.seesQuote()) {
      return text();
    }
    int start = cursor.offset();
    String word = name();
    return new Constant(
        switch (word) {
          case "true" -> true;
          case "false" -> false;
          case "null" -> "null";
          default -> {
            Number number = Numbers.ofLiteral(word);
            if (number == null) {
              cursor.moveTo(start);
              throw cursor.unexpected(
                  "an argument is 'quoted text', a number, true, false or an ${expression}");
            }
            yield number;
          }
        });
  }

  /** Quoted text, which may hold expressions of its own. */
  private Syntax text() {
    int start = cursor.offset() + 1;
    Template template = new Parser(new Cursor(quoted(), start), parameters, depth).template();
    List<Syntax> pieces = template.pieces();
    if (pieces.isEmpty()) {
      return new Constant("");
    }
    return pieces.size() == 1 && pieces.getFirst() instanceof Constant only ? only : template;
  }

  private Constant parameter() {
    int start = cursor.offset() - 2;
    String name = cursor.seesQuote() ? quoted() : cursor.takeWhile(c -> c != '}');
    if (!cursor.accept("}")) {
      throw cursor.unexpected("close the parameter's name with }");
    }
    String value = parameters.get(name);
    if (value == null) {
      throw Cursor.mistake(
          start,
          "there is no parameter \""
              + name
              + "\"; "
              + Suggestions.advice(name, parameters.keySet()));
    }
    return new Constant(value);
  }

  private String quoted() {
    return cursor.quoted("nrt\\'\"", _ -> false);
  }

  private String name() {
    return cursor.takeWhile(c -> NOT_IN_NAMES.indexOf(c) < 0);
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private boolean accept(String token) {
    skipBlanks();
    return cursor.accept(token);
  }

  /** Passes white space, and comments: from a hash sign to the end of the line. */
  private void skipBlanks() {
    cursor.takeWhile(Character::isWhitespace);
    while (cursor.sees("#") && !cursor.sees("#{")) {
      cursor.takeWhile(c -> c != '\n');
      cursor.takeWhile(Character::isWhitespace);
    }
  }
}
