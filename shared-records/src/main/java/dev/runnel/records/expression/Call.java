package dev.runnel.records.expression;

import dev.runnel.records.BadDataException;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A function call with its subject and arguments compiled, and the usual ways to finish it. */
record Call(String name, Node subject, List<Node> arguments, Surroundings surroundings) {
  /** Something that is worked out from the variables. */
  @FunctionalInterface
  interface Argument<T> {
    T get(Variables variables);
  }

  /** Work on a subject that is not missing. */
  @FunctionalInterface
  interface OnText {
    @Nullable Object apply(String subject, Variables variables);
  }

  Node argument(int index) {
    return arguments.get(index);
  }

  Node argumentOr(int index, @Nullable Object fallback) {
    return index < arguments.size() ? arguments.get(index) : new Node.Fixed(fallback);
  }

  /** Works on the subject's text; a missing subject gives {@code whenMissing}. */
  Node onText(@Nullable Object whenMissing, OnText work) {
    return variables -> {
      String text = subject.text(variables);
      return text == null ? whenMissing : work.apply(text, variables);
    };
  }

  /** Like {@link #onText}, for a function without arguments whose result may be longer. */
  Node mapText(@Nullable String whenMissing, UnaryOperator<String> work) {
    return onText(whenMissing, (text, _) -> Limits.checked(work.apply(text)));
  }

  /** An argument that must have a value. */
  Argument<String> text(int index) {
    Node argument = argument(index);
    return variables -> {
      String text = argument.text(variables);
      if (text == null) {
        throw badArgument(index, "has no value; give it one with replaceNull");
      }
      return text;
    };
  }

  /** An argument that must be a number. */
  Argument<Integer> integer(int index) {
    Node argument = argument(index);
    return checkedEarly(
        variables -> {
          Object value = argument.evaluate(variables);
          Number number = Values.number(value);
          if (number == null) {
            throw badArgument(
                index,
                value == null
                    ? "has no value; give it one with replaceNull"
                    : "is " + BadDataException.quote(value) + "; it must be a number");
          }
          return Numbers.toInt(number);
        },
        argument);
  }

  /** An argument that is turned into a pattern or the like: once, if it is a constant. */
  <T> Argument<T> prepared(int index, Function<String, T> work) {
    Argument<String> text = text(index);
    Preparation<String, T> preparation = new Preparation<>(work);
    return checkedEarly(variables -> preparation.of(text.get(variables)), argument(index));
  }

  /** Like {@link #prepared(int, Function)}, for the first argument and an optional second. */
  <T> Argument<T> prepared(BiFunction<String, String, T> work) {
    Argument<String> first = text(0);
    Node second = argumentOr(1, "");
    Preparation<List<String>, T> preparation =
        new Preparation<>(both -> work.apply(both.getFirst(), both.getLast()));
    return checkedEarly(
        variables -> preparation.of(List.of(first.get(variables), second.textOrEmpty(variables))),
        argument(0),
        second);
  }

  /** Works the argument out now if its inputs are constants, so that a mistake shows at load. */
  private static <T> Argument<T> checkedEarly(Argument<T> argument, Node... inputs) {
    for (Node input : inputs) {
      if (!(input instanceof Node.Fixed)) {
        return argument;
      }
    }
    T value = argument.get(Variables.of(Map.of()));
    return _ -> value;
  }

  BadDataException badArgument(int index, String problem) {
    return new BadDataException(
        "bad-argument", "argument " + (index + 1) + " of " + name + " " + problem);
  }

  IllegalStateException unknown() {
    return new IllegalStateException(name + " has a signature but no body");
  }
}
