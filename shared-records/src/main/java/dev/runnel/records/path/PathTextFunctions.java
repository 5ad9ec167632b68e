package dev.runnel.records.path;

import dev.runnel.records.expression.BoundedMatching;
import dev.runnel.records.expression.Encodings;
import dev.runnel.records.expression.Limits;
import dev.runnel.records.expression.Signature;
import dev.runnel.records.expression.TextOperations;
import dev.runnel.records.schema.DataType.Scalar;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions of RecordPath that work on text. */
final class PathTextFunctions {
  static final List<Signature> SIGNATURES =
      Signature.all(
          "substring(value, start, end)",
          "substringBefore(value, text)",
          "substringBeforeLast(value, text)",
          "substringAfter(value, text)",
          "substringAfterLast(value, text)",
          "replace(value, text, replacement)",
          "replaceRegex(value, regex, replacement)",
          "concat(value...)",
          "join(separator, value...)",
          "trim(value)",
          "toUpperCase(value)",
          "toLowerCase(value)",
          "padLeft(value, length, filler?)",
          "padRight(value, length, filler?)",
          "hash(value, algorithm)",
          "uuid5(value, namespace?)");

  private PathTextFunctions() {}

  static Selector compile(PathCall call) {
    return switch (call.name()) {
      case "substring" ->
          call.eachText((text, at) -> substring(text, call.integer(1, at), call.integer(2, at)));
      case "substringBefore" -> cut(call, TextOperations::before);
      case "substringBeforeLast" -> cut(call, TextOperations::beforeLast);
      case "substringAfter" -> cut(call, TextOperations::after);
      case "substringAfterLast" -> cut(call, TextOperations::afterLast);
      case "replace" -> replace(call);
      case "replaceRegex" -> replaceRegex(call);
      case "concat" -> call.single(Scalar.STRING, at -> concat(call, at));
      case "join" -> call.single(Scalar.STRING, at -> join(call, at));
      case "trim" -> call.eachTextOrEmpty((text, _) -> text.trim());
      case "toUpperCase" -> call.eachTextOrEmpty((text, _) -> text.toUpperCase(Locale.ROOT));
      case "toLowerCase" -> call.eachTextOrEmpty((text, _) -> text.toLowerCase(Locale.ROOT));
      case "padLeft" -> pad(call, TextOperations::padLeft);
      case "padRight" -> pad(call, TextOperations::padRight);
      case "hash" -> {
        Function<Selection, String> algorithm = call.prepared(1, Encodings::algorithm);
        yield call.eachText((text, at) -> Encodings.hash(text, algorithm.apply(at)));
      }
      case "uuid5" -> uuid5(call);
      default -> throw call.unknown();
    };
  }

  /** An index of -1 is the end of the text. */
  private static String substring(String text, @Nullable Integer start, @Nullable Integer end) {
    if (start == null || end == null) {
      return "";
    }
    int from = start < 0 ? text.length() + 1 + start : start;
    int to = Math.min(end < 0 ? text.length() + 1 + end : end, text.length());
    return from < 0 || from >= to ? "" : text.substring(from, to);
  }

  private static Selector cut(PathCall call, BinaryOperator<String> work) {
    return call.eachText((text, at) -> work.apply(text, call.textOrEmpty(1, at)));
  }

  private static Selector replace(PathCall call) {
    return call.eachText(
        (text, at) -> {
          String search = call.text(1, at);
          String replacement = call.text(2, at);
          return search == null || replacement == null
              ? text
              : TextOperations.replace(text, search, replacement);
        });
  }

  private static Selector replaceRegex(PathCall call) {
    Function<Selection, Pattern> pattern = call.prepared(1, BoundedMatching::compile);
    return call.eachText(
        (text, at) -> {
          String replacement = call.text(2, at);
          return call.argument(1).first(at) == null || replacement == null
              ? text
              : BoundedMatching.replaceAll(pattern.apply(at), text, replacement);
        });
  }

  private static String concat(PathCall call, Selection context) {
    StringJoiner joined = new StringJoiner("");
    addAll(joined, call.values(0, context), call);
    return joined.toString();
  }

  private static String join(PathCall call, Selection context) {
    StringJoiner joined = new StringJoiner(call.textOrEmpty(0, context));
    for (Object value : call.values(1, context)) {
      addAll(
          joined,
          value instanceof List<?> elements
              ? elements
              : Collections.<@Nullable Object>singletonList(value),
          call);
    }
    return joined.toString();
  }

  private static void addAll(StringJoiner joined, List<?> values, PathCall call) {
    for (Object value : values) {
      Limits.checkLength(joined.add(value == null ? "null" : call.operands().text(value)).length());
    }
  }

  private static Selector pad(PathCall call, TextOperations.Padding padding) {
    return call.each(
        true,
        _ -> Scalar.STRING,
        (value, at) -> {
          if (value == null) {
            return null;
          }
          String text = call.operands().text(value);
          Integer length = call.integer(1, at);
          return length == null ? text : padding.apply(text, length, call.textOrEmpty(2, at));
        });
  }

  private static Selector uuid5(PathCall call) {
    Function<Selection, Optional<UUID>> namespace =
        call.prepared(
            1, text -> text.isEmpty() ? Optional.empty() : Optional.of(Encodings.namespace(text)));
    return call.eachTextOrEmpty(
        (text, at) -> Encodings.uuid5(text, namespace.apply(at).orElse(null)));
  }
}
