package dev.runnel.records.path;

import dev.runnel.records.expression.BoundedMatching;
import dev.runnel.records.expression.Numbers;
import dev.runnel.records.expression.Signature;
import dev.runnel.records.path.Selector.Condition;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Comparisons and filter functions. */
final class Filters {
  static final List<Signature> SIGNATURES =
      Signature.all(
          "contains(value, text)",
          "startsWith(value, text)",
          "endsWith(value, text)",
          "containsRegex(value, regex)",
          "matchesRegex(value, regex)",
          "isEmpty(value)",
          "isBlank(value)",
          "not(condition)");

  private Filters() {}

  static Condition compile(PathCall call) {
    return switch (call.name()) {
      case "contains" -> onTexts(call, String::contains);
      case "startsWith" -> onTexts(call, String::startsWith);
      case "endsWith" -> onTexts(call, String::endsWith);
      case "containsRegex" -> matching(call, BoundedMatching::find);
      case "matchesRegex" -> matching(call, BoundedMatching::matches);
      case "isEmpty" -> nullOr(call, String::isEmpty);
      case "isBlank" -> nullOr(call, String::isBlank);
      case "not" -> {
        if (!(call.argument(0) instanceof Condition condition)) {
          throw call.badArgument(0, "is not a condition; compare it, as in not(./a = 'x')");
        }
        yield context -> {
          List<Boolean> outcomes = new ArrayList<>(condition.outcomes(context));
          outcomes.replaceAll(outcome -> !outcome);
          return outcomes;
        };
      }
      default -> throw call.unknown();
    };
  }

  /** Nothing is equal or unequal to null, and only numbers have an order. */
  static Condition comparison(Selector left, String operator, Selector right, Operands operands) {
    BiPredicate<Object, Object> test =
        switch (operator) {
          case "=" -> (a, b) -> areEqual(a, b, operands);
          case "!=" -> (a, b) -> !areEqual(a, b, operands);
          case "<" -> ordering(operands, order -> order < 0);
          case "<=" -> ordering(operands, order -> order <= 0);
          case ">" -> ordering(operands, order -> order > 0);
          default -> ordering(operands, order -> order >= 0);
        };
    return context -> {
      Object other = right.first(context);
      return other == null
          ? List.of()
          : outcomes(left, context, false, value -> test.test(value, other));
    };
  }

  private static boolean areEqual(Object a, Object b, Operands operands) {
    return (a instanceof Number || b instanceof Number)
        ? order(a, b, operands) == 0
        : operands.text(a).equals(operands.text(b));
  }

  private static BiPredicate<Object, Object> ordering(Operands operands, DoublePredicate test) {
    return (a, b) -> test.test(order(a, b, operands));
  }

  private static double order(Object a, Object b, Operands operands) {
    Number left = operands.number(a);
    Number right = operands.number(b);
    return left == null || right == null ? Double.NaN : Numbers.compare(left, right);
  }

  private static List<Boolean> outcomes(
      Selector values, Selection context, boolean whenNull, Predicate<Object> test) {
    List<Selection> selected = values.select(context);
    List<Boolean> outcomes = new ArrayList<>(selected.size());
    for (Selection each : selected) {
      Object value = each.value();
      outcomes.add(value == null ? whenNull : test.test(value));
    }
    return outcomes;
  }

  private static List<Boolean> textOutcomes(
      PathCall call, Selection context, boolean whenNull, Predicate<String> test) {
    return outcomes(
        call.argument(0), context, whenNull, value -> test.test(call.operands().text(value)));
  }

  private static Condition onTexts(PathCall call, BiPredicate<String, String> test) {
    return context -> {
      String other = call.text(1, context);
      return textOutcomes(call, context, false, text -> other != null && test.test(text, other));
    };
  }

  private static Condition matching(PathCall call, BiPredicate<Pattern, String> test) {
    Function<Selection, Pattern> pattern = call.prepared(1, BoundedMatching::compile);
    return context -> {
      Pattern regex = call.argument(1).first(context) == null ? null : pattern.apply(context);
      return textOutcomes(call, context, false, text -> regex != null && test.test(regex, text));
    };
  }

  private static Condition nullOr(PathCall call, Predicate<String> test) {
    return context -> textOutcomes(call, context, true, test);
  }
}
