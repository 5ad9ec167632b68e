package dev.runnel.processors.table;

import dev.runnel.api.Attributes;
import dev.runnel.api.spec.Property;
import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import java.util.Optional;
import java.util.function.Function;

/** A property's value that may depend on attributes. One that does not is checked at load. */
@FunctionalInterface
interface Evaluated<T> {
  T of(Attributes attributes);

  static Property<Evaluated<String>> text(String name) {
    return Property.expression(name).map(expression -> expression::evaluate);
  }

  /** A whole number from 0 up. */
  static Property<Evaluated<Integer>> count(String name) {
    return property(
        name,
        text -> {
          if (!text.strip().matches("\\d{1,9}")) {
            throw new IllegalArgumentException(
                BadDataException.quote(text)
                    + " is not a whole number; give one from 0 to 999999999");
          }
          return Integer.valueOf(text.strip());
        });
  }

  /** The parser refuses text with an {@link IllegalArgumentException}. */
  static <T> Property<Evaluated<T>> property(String name, Function<String, T> parser) {
    return Property.expression(name).map(expression -> compile(name, expression, parser));
  }

  private static <T> Evaluated<T> compile(
      String name, Expression expression, Function<String, T> parser) {
    Optional<T> constant = expression.constant().map(parser);
    if (constant.isPresent()) {
      return _ -> constant.get();
    }
    return attributes -> {
      try {
        return parser.apply(expression.evaluate(attributes));
      } catch (IllegalArgumentException e) {
        throw new BadDataException("invalid-setting", "in \"" + name + "\", " + e.getMessage(), e);
      }
    };
  }
}
