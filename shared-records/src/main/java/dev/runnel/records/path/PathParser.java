package dev.runnel.records.path;

import dev.runnel.records.expression.Cursor;
import dev.runnel.records.expression.Limits;
import dev.runnel.records.path.Selector.Condition;
import dev.runnel.records.path.Selector.Literal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a record path into selectors. */
final class PathParser {
  private static final String NOT_IN_NAMES = "/[](),*'\"=!<> \t\r\n";
  private static final List<String> OPERATORS = List.of("!=", "<=", ">=", "=", "<", ">");

  private final Cursor cursor;
  private final BitSet inserted;
  private final Operands operands;
  private int depth;

  private PathParser(String source, BitSet inserted, Operands operands) {
    this.cursor = new Cursor(source, 0);
    this.inserted = inserted;
    this.operands = operands;
  }

  /** Characters that were {@code inserted} between typed quotes are text, whatever they are. */
  static Selector parse(String source, BitSet inserted, Operands operands) {
    PathParser parser = new PathParser(source, inserted, operands);
    Selector selector = parser.comparison();
    parser.skipBlanks();
    if (!parser.cursor.atEnd()) {
      throw parser.cursor.unexpected("quote a name that has special characters: /'first name'");
    }
    return selector;
  }

  private Selector comparison() {
    int outerDepth = depth;
    descend();
    Selector result = operand();
    for (String operator : OPERATORS) {
      if (accept(operator)) {
        result = Filters.comparison(result, operator, operand(), operands);
        break;
      }
    }
    depth = outerDepth;
    return result;
  }

  private void descend() {
    if (++depth > Limits.DEEPEST_NESTING) {
      throw Cursor.mistake(
          cursor.offset(),
          "the path is more than " + Limits.DEEPEST_NESTING + " deep; use several shorter ones");
    }
  }

  private Selector operand() {
    skipBlanks();
    if (cursor.seesQuote()) {
      return new Literal(quoted());
    }
    if (cursor.sees("/") || cursor.sees(".")) {
      return route();
    }
    int start = cursor.offset();
    String word = word();
    if (!word.isEmpty() && accept("(")) {
      return PathFunctions.compile(new PathCall(word, arguments(), operands), start);
    }
    Object value =
        word.equals("true") || word.equals("false")
            ? Boolean.valueOf(word)
            : Operands.parseNumber(word);
    if (value == null) {
      cursor.moveTo(start);
      throw cursor.unexpected("write a path that starts with /, 'quoted text' or a function()");
    }
    return new Literal(value);
  }

  private List<Selector> arguments() {
    List<Selector> arguments = new ArrayList<>();
    if (accept(")")) {
      return arguments;
    }
    do {
      arguments.add(comparison());
    } while (accept(","));
    expect(")", "separate arguments with commas, and close the call with )");
    return arguments;
  }

  private Route route() {
    boolean absolute = cursor.sees("/");
    List<Step> steps = new ArrayList<>();
    if (!absolute) {
      addChild(steps);
    }
    while (true) {
      if (accept("//")) {
        steps.add(new Step.Descendants(accept("*") ? null : name()));
      } else if (accept("/")) {
        if (absolute && steps.isEmpty() && endsRoute()) {
          continue;
        }
        addChild(steps);
      } else if (accept("[")) {
        steps.add(bracket());
        expect("]", "close the filter with ]");
      } else {
        return new Route(absolute, List.copyOf(steps));
      }
      descend();
    }
  }

  private boolean endsRoute() {
    skipBlanks();
    return cursor.atEnd() || "[]),=!<>".indexOf(cursor.peek()) >= 0;
  }

  private void addChild(List<Step> steps) {
    if (accept("..")) {
      steps.add(new Step.Parent());
    } else if (accept("*")) {
      steps.add(new Step.Fields());
    } else if (!accept(".")) {
      steps.add(new Step.Child(name()));
    }
  }

  private String name() {
    skipBlanks();
    String name = cursor.seesQuote() ? quoted() : word();
    if (name.isEmpty()) {
      throw cursor.unexpected("name a field after the slash");
    }
    return name;
  }

  private Step bracket() {
    if (accept("*")) {
      return new Step.Members();
    }
    int start = cursor.offset();
    Step members = cursor.seesQuote() ? keys() : indexes();
    skipBlanks();
    if (members != null && cursor.sees("]")) {
      return members;
    }
    cursor.moveTo(start);
    if (comparison() instanceof Condition condition) {
      return new Step.Filter(condition);
    }
    throw Cursor.mistake(
        start, "the filter is not a condition; compare it, as in [./state = 'NY'], or use [0]");
  }

  private @Nullable Step keys() {
    List<String> keys = new ArrayList<>();
    do {
      skipBlanks();
      if (!cursor.seesQuote()) {
        return null;
      }
      keys.add(quoted());
    } while (accept(","));
    return new Step.Keys(keys);
  }

  private @Nullable Step indexes() {
    List<Step.Range> ranges = new ArrayList<>();
    do {
      Integer from = index();
      Integer to = accept("..") ? index() : from;
      if (from == null || to == null) {
        return null;
      }
      ranges.add(new Step.Range(from, to));
    } while (accept(","));
    return new Step.Indexes(ranges);
  }

  private @Nullable Integer index() {
    skipBlanks();
    String digits = cursor.takeWhile(c -> c == '-' || (c >= '0' && c <= '9'));
    return Operands.parseNumber(digits) instanceof Integer index ? index : null;
  }

  private String quoted() {
    boolean typed = !inserted.get(cursor.offset());
    return cursor.quoted("nrt'\"", offset -> typed && inserted.get(offset));
  }

  private String word() {
    return cursor.takeWhile(c -> NOT_IN_NAMES.indexOf(c) < 0);
  }

  private void expect(String token, String advice) {
    if (!accept(token)) {
      throw cursor.unexpected(advice);
    }
  }

  private boolean accept(String token) {
    skipBlanks();
    return cursor.accept(token);
  }

  private void skipBlanks() {
    cursor.takeWhile(Character::isWhitespace);
  }
}
