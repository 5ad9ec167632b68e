package dev.runnel.records.expression;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Call.Argument;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BinaryOperator;
import java.util.function.ToIntBiFunction;
import java.util.regex.Pattern;

/** The functions that cut, join and change text, and those that choose between values. */
final class TextFunctions {
  static final List<Signature> SIGNATURES =
      Signature.all(
          "toString()",
          "toUpper()",
          "toLower()",
          "trim()",
          "length()",
          "indexOf(text)",
          "lastIndexOf(text)",
          "substring(start, end?)",
          "substringBefore(text)",
          "substringBeforeLast(text)",
          "substringAfter(text)",
          "substringAfterLast(text)",
          "getDelimitedField(index, delimiter?, quote?, escape?, strip?)",
          "append(text)",
          "prepend(text)",
          "replace(text, replacement)",
          "replaceFirst(regex, replacement)",
          "replaceAll(regex, replacement)",
          "replaceByPattern(rules)",
          "padLeft(length, filler?)",
          "padRight(length, filler?)",
          "repeat(least, most?)",
          "replaceNull(value)",
          "replaceEmpty(value)",
          "ifElse(whenTrue, whenFalse)");

  private record Rule(Pattern pattern, String result) {}

  @FunctionalInterface
  private interface Replacing {
    String apply(Pattern pattern, String text, String replacement);
  }

  private TextFunctions() {}

  static Node compile(Call call) {
    Node subject = call.subject();
    Node first = call.argumentOr(0, null);
    Node second = call.argumentOr(1, null);
    return switch (call.name()) {
      case "toString" -> subject::text;
      case "toUpper" -> call.mapText(null, text -> text.toUpperCase(Locale.ROOT));
      case "toLower" -> call.mapText(null, text -> text.toLowerCase(Locale.ROOT));
      case "trim" -> call.mapText(null, String::trim);
      case "length" -> variables -> (long) subject.textOrEmpty(variables).length();
      case "indexOf" -> search(call, String::indexOf);
      case "lastIndexOf" -> search(call, String::lastIndexOf);
      case "substring" -> substring(call);
      case "substringBefore" -> onTexts(subject, first, TextOperations::before);
      case "substringBeforeLast" -> onTexts(subject, first, TextOperations::beforeLast);
      case "substringAfter" -> onTexts(subject, first, TextOperations::after);
      case "substringAfterLast" -> onTexts(subject, first, TextOperations::afterLast);
      case "getDelimitedField" -> DelimitedFields.compile(call);
      case "append" -> onTexts(subject, first, String::concat);
      case "prepend" -> onTexts(subject, first, (text, prefix) -> prefix.concat(text));
      case "replace" -> replace(call);
      case "replaceFirst" -> replaceMatches(call, BoundedMatching::replaceFirst);
      case "replaceAll" -> replaceMatches(call, BoundedMatching::replaceAll);
      case "replaceByPattern" -> replaceByPattern(call);
      case "padLeft" -> pad(call, TextOperations::padLeft);
      case "padRight" -> pad(call, TextOperations::padRight);
      case "repeat" -> repeat(call);
      case "replaceNull" ->
          variables -> {
            Object value = subject.evaluate(variables);
            return value != null ? value : first.evaluate(variables);
          };
      case "replaceEmpty" ->
          variables -> {
            String text = subject.textOrEmpty(variables);
            return text.trim().isEmpty() ? first.text(variables) : text;
          };
      case "ifElse" ->
          variables -> (subject.isTrue(variables) ? first : second).evaluate(variables);
      default -> throw call.unknown();
    };
  }

  private static Node onTexts(Node subject, Node argument, BinaryOperator<String> work) {
    return variables ->
        Limits.checked(work.apply(subject.textOrEmpty(variables), argument.textOrEmpty(variables)));
  }

  private static Node search(Call call, ToIntBiFunction<String, String> search) {
    Argument<String> wanted = call.text(0);
    return call.onText(
        -1L, (text, variables) -> (long) search.applyAsInt(text, wanted.get(variables)));
  }

  private static Node substring(Call call) {
    Argument<Integer> start = call.integer(0);
    Argument<Integer> end = call.arguments().size() == 2 ? call.integer(1) : null;
    return call.onText(
        "",
        (text, variables) -> {
          int from = start.get(variables);
          int to = end == null ? text.length() : end.get(variables);
          return from < 0 || from > to || to > text.length() ? "" : text.substring(from, to);
        });
  }

  private static Node replace(Call call) {
    Argument<String> search = call.text(0);
    Argument<String> replacement = call.text(1);
    return call.onText(
        null,
        (text, variables) ->
            TextOperations.replace(text, search.get(variables), replacement.get(variables)));
  }

  private static Node replaceMatches(Call call, Replacing replacing) {
    Argument<Pattern> pattern = call.prepared(0, BoundedMatching::compile);
    Node replacement = call.argument(1);
    return call.onText(
        null,
        (text, variables) ->
            replacing.apply(pattern.get(variables), text, replacement.textOrEmpty(variables)));
  }

  private static Node replaceByPattern(Call call) {
    Argument<List<Rule>> rules = call.prepared(0, TextFunctions::rules);
    return call.onText(
        null,
        (text, variables) -> {
          for (Rule rule : rules.get(variables)) {
            if (BoundedMatching.matches(rule.pattern(), text)) {
              return rule.result();
            }
          }
          return text;
        });
  }

  private static List<Rule> rules(String text) {
    List<Rule> rules = new ArrayList<>();
    for (String rule : text.split(",", -1)) {
      String[] halves = rule.trim().split(":", 2);
      if (halves.length == 2) {
        rules.add(new Rule(BoundedMatching.compile(halves[0]), halves[1]));
      } else if (!rule.isBlank()) {
        throw new IllegalArgumentException(
            "the rule " + BadDataException.quote(rule) + " has no colon; write regex:result");
      }
    }
    return rules;
  }

  private static Node pad(Call call, TextOperations.Padding padding) {
    Node length = call.argument(0);
    Node filler = call.argumentOr(1, "");
    return call.onText(
        null,
        (text, variables) -> {
          Number wanted = length.number(variables);
          return wanted == null
              ? text
              : padding.apply(text, Numbers.toInt(wanted), filler.textOrEmpty(variables));
        });
  }

  private static Node repeat(Call call) {
    Argument<Integer> leastTimes = call.integer(0);
    Argument<Integer> mostTimes = call.arguments().size() == 2 ? call.integer(1) : null;
    return call.onText(
        "",
        (text, variables) -> {
          int least = leastTimes.get(variables);
          int most = mostTimes == null ? least : mostTimes.get(variables);
          if (least < 1 || least > most) {
            throw call.badArgument(
                0, "is " + least + "; it must be at least 1, and no more than argument 2");
          }
          Limits.checkLength((long) text.length() * most);
          return text.repeat(least + ThreadLocalRandom.current().nextInt(most - least + 1));
        });
  }
}
