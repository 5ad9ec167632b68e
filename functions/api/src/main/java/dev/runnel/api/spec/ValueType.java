package dev.runnel.api.spec;

import dev.runnel.api.Attributes;
import dev.runnel.records.BadDataException;
import dev.runnel.records.Suggestions;
import dev.runnel.records.expression.Expression;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * How a property's text becomes its value.
 *
 * @param form what to type, for the reference
 */
record ValueType<T>(String form, Parser<T> parser) {
  /**
   * Refuses text by throwing an {@link IllegalArgumentException} that says what to type instead.
   */
  @FunctionalInterface
  interface Parser<T> {
    T parse(String text, Host host);
  }

  static <T> ValueType<T> of(String form, Function<String, T> parser) {
    return new ValueType<>(form, (text, _) -> parser.apply(text));
  }

  static ValueType<Expression> expression() {
    return new ValueType<>(
        "Expression Language", (text, host) -> Expression.compile(text, host.surroundings()));
  }

  static ValueType<Integer> integer(int least) {
    return of(
        "whole number",
        text -> {
          String digits = text.strip();
          if (!digits.matches("-?\\d{1,10}")
              || Long.parseLong(digits) < least
              || Long.parseLong(digits) > Integer.MAX_VALUE) {
            throw new IllegalArgumentException(
                BadDataException.quote(text) + " is not a whole number of at least " + least);
          }
          return Integer.valueOf(digits);
        });
  }

  static <T> ValueType<T> choice(List<Option<T>> options) {
    List<String> names = options.stream().map(Option::name).toList();
    return of(
        String.join(" | ", names),
        text ->
            options.stream()
                .filter(option -> option.isCalled(text.strip()))
                .findFirst()
                .orElseThrow(
                    () ->
                        new IllegalArgumentException(
                            BadDataException.quote(text)
                                + " is not allowed; "
                                + Suggestions.advice(text, names)))
                .value());
  }

  static ValueType<Charset> charset() {
    return of(
        "character set",
        text -> {
          try {
            return Charset.forName(text.strip());
          } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                BadDataException.quote(text)
                    + " is not a character set; use a name such as UTF-8, GBK or windows-1252",
                e);
          }
        });
  }

  static ValueType<Pattern> regex() {
    return of(
        "regular expression",
        text -> {
          try {
            return Pattern.compile(text);
          } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                "the regular expression is wrong near column "
                    + (e.getIndex() + 1)
                    + ": "
                    + e.getDescription(),
                e);
          }
        });
  }

  static <T> ValueType<T> service(Class<T> type) {
    return new ValueType<>(
        "name of a " + type.getSimpleName() + " service",
        (text, host) -> host.service(text.strip(), type));
  }

  <U> ValueType<U> map(Function<T, U> conversion) {
    return new ValueType<>(form, (text, host) -> conversion.apply(parser.parse(text, host)));
  }

  /** Evaluates expressions in the text first, once, against the environment alone. */
  ValueType<T> withEnvironment() {
    return new ValueType<>(
        form,
        (text, host) ->
            parser.parse(
                text.contains("${")
                    ? Expression.compile(text, host.surroundings()).evaluate(Attributes.none())
                    : text,
                host));
  }
}
