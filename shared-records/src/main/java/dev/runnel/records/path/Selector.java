package dev.runnel.records.path;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.value.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A compiled path, literal or function call. */
interface Selector {
  List<Selection> select(Selection context);

  /** The type of the one value that it gives; null if only the data can tell, or there are more. */
  @Nullable DataType type(Slot context);

  default @Nullable Object first(Selection context) {
    List<Selection> selected = select(context);
    return selected.isEmpty() ? null : selected.getFirst().value();
  }

  /** Text, a number or a boolean, as it was typed. */
  record Literal(Object value) implements Selector {
    @Override
    public List<Selection> select(Selection context) {
      return List.of(Selection.computed("value", value));
    }

    @Override
    public Object first(Selection context) {
      return value;
    }

    @Override
    public DataType type(Slot context) {
      return Types.of(value);
    }
  }

  /** A function call. */
  record Computed(
      Function<Selection, List<Selection>> work, Function<Slot, @Nullable DataType> typing)
      implements Selector {
    @Override
    public List<Selection> select(Selection context) {
      return work.apply(context);
    }

    @Override
    public @Nullable DataType type(Slot context) {
      return typing.apply(context);
    }
  }

  /** A comparison or a filter function, which has an outcome for each value of its left side. */
  @FunctionalInterface
  interface Condition extends Selector {
    List<Boolean> outcomes(Selection context);

    @Override
    default List<Selection> select(Selection context) {
      List<Selection> selected = new ArrayList<>();
      for (Boolean outcome : outcomes(context)) {
        selected.add(Selection.computed("value", outcome));
      }
      return selected;
    }

    @Override
    default @Nullable DataType type(Slot context) {
      return null;
    }
  }
}
