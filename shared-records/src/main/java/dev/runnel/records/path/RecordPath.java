package dev.runnel.records.path;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.expression.Surroundings;
import dev.runnel.records.expression.Variables;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import dev.runnel.records.value.Types;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A path into a record, or a function of paths, compiled once and safe to share between threads.
 * Selecting throws a {@link BadDataException} if a value does not suit its function.
 */
public final class RecordPath {
  private final String source;
  private final Selector selector;
  private final List<String> fieldNames;

  private RecordPath(String source, BitSet inserted, Surroundings surroundings) {
    this.source = source;
    selector = PathParser.parse(source, inserted, new Operands(surroundings.zone()));
    fieldNames =
        selector instanceof Route(boolean absolute, List<Step> steps)
                && absolute
                && steps.stream().allMatch(Step.Child.class::isInstance)
            ? steps.stream().map(step -> ((Step.Child) step).name()).toList()
            : List.of();
  }

  /**
   * Compiles the path.
   *
   * @throws IllegalArgumentException if it is not valid; the message gives the column and the fix
   */
  public static RecordPath compile(String source, Surroundings surroundings) {
    return new RecordPath(source, new BitSet(), surroundings);
  }

  /**
   * Compiles a path with expressions in it. A value between quotes stays text, whatever it holds.
   *
   * @throws IllegalArgumentException if the result is not valid
   */
  public static RecordPath compile(
      List<Expression.Part> template, Variables variables, Surroundings surroundings) {
    StringBuilder source = new StringBuilder();
    BitSet inserted = new BitSet();
    for (Expression.Part part : template) {
      switch (part) {
        case Expression.Literal(String text) -> source.append(text);
        case Expression.Embedded(Expression expression) ->
            inserted.set(source.length(), source.append(expression.evaluate(variables)).length());
      }
    }
    return new RecordPath(source.toString(), inserted, surroundings);
  }

  /** What it selects, starting from a record or from a field in one. */
  public List<Selection> select(Selection context) {
    return selector.select(context);
  }

  /** The selected values. A field that is not there is selected, as null. */
  public List<@Nullable Object> values(Struct record) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Selection selection : select(Selection.root(record))) {
      values.add(selection.value());
    }
    return values;
  }

  public List<@Nullable Object> values(Schema schema, @Nullable Object[] row) {
    return values(new Struct(schema, row));
  }

  /** The first selected value, or null if there is none. */
  public @Nullable Object first(Struct record) {
    if (fieldNames.isEmpty()) {
      return selector.first(Selection.root(record));
    }
    Object value = record;
    for (int i = 0; i < fieldNames.size(); i++) {
      value = value instanceof Struct inner ? inner.get(fieldNames.get(i)) : null;
    }
    return value;
  }

  public @Nullable Object first(Schema schema, @Nullable Object[] row) {
    return first(new Struct(schema, row));
  }

  public @Nullable Object first(Selection context) {
    return selector.first(context);
  }

  /** The names in a path such as {@code /a/b}; empty for a path that has anything else. */
  public List<String> fieldNames() {
    return fieldNames;
  }

  /** Whether it is {@code /}. */
  public boolean isRoot() {
    return selector instanceof Route route && route.steps().isEmpty();
  }

  /** Whether it leads to fields, as opposed to computing a value. */
  public boolean isLocation() {
    return selector instanceof Route;
  }

  /**
   * The type of the one value that it gives, starting from the fields that {@code context} selects.
   * Empty if it may give several, or if only the data can tell.
   */
  public Optional<DataType> type(Schema schema, RecordPath context) {
    DataType widest = null;
    for (Slot slot : context.slots(schema)) {
      DataType type = selector.type(slot);
      if (type == null) {
        return Optional.empty();
      }
      widest = widest == null ? type : Types.wider(widest, type);
    }
    return Optional.of(widest == null ? DataType.Scalar.STRING : widest);
  }

  /** The schema with new types for the fields that this may select, and with any that it lacks. */
  public Schema retype(Schema schema, Retyping retyping) {
    DataType root = new DataType.RecordOf(schema);
    // Inner fields go first, since a new type for an outer one may leave no way in.
    for (Slot slot : slots(schema).reversed()) {
      root = slot.parent() == null ? root : slot.change(root, retyping);
    }
    return ((DataType.RecordOf) root).schema();
  }

  private List<Slot> slots(Schema schema) {
    return selector instanceof Route route ? route.slots(Slot.root(schema)) : List.of();
  }

  @Override
  public String toString() {
    return source;
  }
}
