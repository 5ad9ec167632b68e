package dev.runnel.records.expression;

import dev.runnel.records.expression.Call.Argument;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.DoublePredicate;
import java.util.regex.Pattern;

/** The functions that give true or false. */
final class Conditions {
  static final List<Signature> SIGNATURES =
      Signature.all(
          "isNull()",
          "notNull()",
          "isEmpty()",
          "isJson()",
          "equals(value)",
          "equalsIgnoreCase(value)",
          "gt(number)",
          "ge(number)",
          "lt(number)",
          "le(number)",
          "and(condition)",
          "or(condition)",
          "not()",
          "startsWith(text)",
          "endsWith(text)",
          "contains(text)",
          "in(value...)",
          "find(regex)",
          "matches(regex)");

  private Conditions() {}

  static Node compile(Call call) {
    Node subject = call.subject();
    Node argument = call.argumentOr(0, null);
    return switch (call.name()) {
      case "isNull" -> variables -> subject.evaluate(variables) == null;
      case "notNull" -> variables -> subject.evaluate(variables) != null;
      case "isEmpty" -> variables -> subject.textOrEmpty(variables).trim().isEmpty();
      case "isJson" -> call.onText(false, (text, _) -> JsonFunctions.isJson(text));
      case "equals" -> equal(subject, argument);
      case "equalsIgnoreCase" -> onTexts(call, String::equalsIgnoreCase);
      case "gt" -> comparison(subject, argument, order -> order > 0);
      case "ge" -> comparison(subject, argument, order -> order >= 0);
      case "lt" -> comparison(subject, argument, order -> order < 0);
      case "le" -> comparison(subject, argument, order -> order <= 0);
      case "and" -> variables -> subject.isTrue(variables) && argument.isTrue(variables);
      case "or" -> variables -> subject.isTrue(variables) || argument.isTrue(variables);
      case "not" -> variables -> !subject.isTrue(variables);
      case "startsWith" -> onTexts(call, String::startsWith);
      case "endsWith" -> onTexts(call, String::endsWith);
      case "contains" -> onTexts(call, String::contains);
      case "in" -> call.onText(false, (text, variables) -> isAmong(text, call, variables));
      case "find" -> matching(call, BoundedMatching::find);
      case "matches" -> matching(call, BoundedMatching::matches);
      default -> throw call.unknown();
    };
  }

  /** Values of different kinds are equal if their texts are. */
  private static Node equal(Node subject, Node argument) {
    return variables -> {
      Object left = subject.evaluate(variables);
      Object right = left == null ? null : argument.evaluate(variables);
      if (left == null || right == null) {
        return false;
      }
      return left.getClass() == right.getClass()
          ? left.equals(right)
          : Objects.equals(Values.text(left), Values.text(right));
    };
  }

  private static Node onTexts(Call call, BiPredicate<String, String> test) {
    Node subject = call.subject();
    Node argument = call.argument(0);
    return variables -> {
      String text = subject.text(variables);
      String other = text == null ? null : argument.text(variables);
      return text != null && other != null && test.test(text, other);
    };
  }

  private static Node comparison(Node subject, Node argument, DoublePredicate test) {
    return variables -> {
      Number left = subject.number(variables);
      Number right = left == null ? null : argument.number(variables);
      return left != null && right != null && test.test(Numbers.compare(left, right));
    };
  }

  private static boolean isAmong(String text, Call call, Variables variables) {
    for (Node candidate : call.arguments()) {
      if (text.equals(candidate.text(variables))) {
        return true;
      }
    }
    return false;
  }

  private static Node matching(Call call, BiPredicate<Pattern, String> test) {
    Argument<Pattern> pattern = call.prepared(0, BoundedMatching::compile);
    return call.onText(false, (text, variables) -> test.test(pattern.get(variables), text));
  }
}
