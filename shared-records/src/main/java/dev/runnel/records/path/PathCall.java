package dev.runnel.records.path;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Preparation;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A function call with its arguments compiled, and the usual ways to finish it. */
record PathCall(String name, List<Selector> arguments, Operands operands) {
  /** Work on one value of the first argument. */
  @FunctionalInterface
  interface Work<T extends @Nullable Object> {
    @Nullable Object apply(T value, Selection context);
  }

  Selector argument(int index) {
    return arguments.get(index);
  }

  /** An argument's first value as text; null if it has none or is left out. */
  @Nullable String text(int index, Selection context) {
    Object value = index < arguments.size() ? argument(index).first(context) : null;
    return value == null ? null : operands.text(value);
  }

  String textOrEmpty(int index, Selection context) {
    String text = text(index, context);
    return text == null ? "" : text;
  }

  @Nullable Integer integer(int index, Selection context) {
    Object value = argument(index).first(context);
    if (value == null) {
      return null;
    }
    Number number = operands.number(value);
    if (number == null) {
      throw badArgument(index, "is " + BadDataException.quote(value) + "; it must be a number");
    }
    return (int) number.doubleValue();
  }

  /** An argument that is turned into a pattern or the like. A literal is checked at once. */
  <T> Function<Selection, T> prepared(int index, Function<String, T> work) {
    return prepared(index, (text, _) -> work.apply(text), arguments.size());
  }

  /** Like {@link #prepared(int, Function)}, with another argument, which may be left out. */
  <T> Function<Selection, T> prepared(int index, BiFunction<String, String, T> work, int other) {
    Preparation<List<String>, T> preparation =
        new Preparation<>(both -> work.apply(both.getFirst(), both.getLast()));
    Function<Selection, T> prepared =
        context ->
            preparation.of(List.of(textOrEmpty(index, context), textOrEmpty(other, context)));
    if (isFixed(index) && isFixed(other)) {
      T fixed = prepared.apply(Selection.computed("none", null));
      return _ -> fixed;
    }
    return prepared;
  }

  private boolean isFixed(int index) {
    return index >= arguments.size() || argument(index) instanceof Selector.Literal;
  }

  /** Works on each of the first argument's values, and leaves out those that are null. */
  Selector eachValue(Function<DataType, @Nullable DataType> typing, Work<Object> work) {
    return each(
        false, typing, (value, context) -> value == null ? null : work.apply(value, context));
  }

  /** Like {@link #eachValue}, from text to text. */
  Selector eachText(Work<String> work) {
    return eachValue(
        _ -> Scalar.STRING, (value, context) -> work.apply(operands.text(value), context));
  }

  /** Like {@link #eachText}, but null is taken as empty text. */
  Selector eachTextOrEmpty(Work<String> work) {
    return each(
        true,
        _ -> Scalar.STRING,
        (value, context) -> work.apply(value == null ? "" : operands.text(value), context));
  }

  Selector each(
      boolean withNulls,
      Function<DataType, @Nullable DataType> typing,
      Work<@Nullable Object> work) {
    Selector subject = argument(0);
    return new Selector.Computed(
        context -> {
          List<Selection> inputs = subject.select(context);
          List<Selection> results = new ArrayList<>(inputs.size());
          for (Selection input : inputs) {
            if (withNulls || input.value() != null) {
              results.add(Selection.computed(input.name(), work.apply(input.value(), context)));
            }
          }
          return results;
        },
        context -> {
          DataType type = subject.type(context);
          return type == null ? null : typing.apply(type);
        });
  }

  /** A function that gives one value; its type is null if only the data can tell. */
  Selector single(@Nullable DataType type, Function<Selection, Object> work) {
    return new Selector.Computed(
        context -> List.of(Selection.computed(name, work.apply(context))), _ -> type);
  }

  /** The values of the arguments from an index on. */
  List<@Nullable Object> values(int from, Selection context) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = from; i < arguments.size(); i++) {
      for (Selection selection : argument(i).select(context)) {
        values.add(selection.value());
      }
    }
    return values;
  }

  BadDataException badArgument(int index, String problem) {
    return new BadDataException(
        "bad-argument", "argument " + (index + 1) + " of " + name + " " + problem);
  }

  IllegalStateException unknown() {
    return new IllegalStateException(name + " has a signature but no body");
  }
}
