package dev.runnel.records.expression;

import org.jspecify.annotations.Nullable;

/** A compiled expression. {@link Values} says what its results may be. */
@FunctionalInterface
interface Node {
  @Nullable Object evaluate(Variables variables);

  default @Nullable String text(Variables variables) {
    return Values.text(evaluate(variables));
  }

  default String textOrEmpty(Variables variables) {
    String text = text(variables);
    return text == null ? "" : text;
  }

  default @Nullable Number number(Variables variables) {
    return Values.number(evaluate(variables));
  }

  default boolean isTrue(Variables variables) {
    return Values.isTrue(evaluate(variables));
  }

  /** A value that is known when the expression is compiled. */
  record Fixed(@Nullable Object value) implements Node {
    @Override
    public @Nullable Object evaluate(Variables variables) {
      return value;
    }
  }
}
