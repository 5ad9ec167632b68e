package dev.runnel.processors.update;

import dev.runnel.records.BadDataException;
import dev.runnel.records.path.Selection;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import dev.runnel.records.value.Conversions;
import dev.runnel.records.value.Converter;
import dev.runnel.records.value.RowConverter;
import dev.runnel.records.value.Types;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sets whatever a path selects. All the new values are worked out before any is set. */
final class SelectionUpdate implements Update {
  private final Assignment assignment;
  private final RowConverter widening;
  private final Function<DataType, Converter> fitting;
  private final Map<DataType, Converter> fits = new ConcurrentHashMap<>();

  SelectionUpdate(Assignment assignment, DataType type, Schema input, Conversions conversions) {
    this.assignment = assignment;
    widening =
        conversions.rows(
            input,
            assignment.target().retype(input, old -> old == null ? type : Types.wider(old, type)));
    fitting = type == Scalar.STRING ? widened -> TextFit.of(widened, conversions) : conversions::to;
  }

  @Override
  public Schema schema() {
    return widening.target();
  }

  @Override
  public @Nullable Object[] apply(@Nullable Object[] row, CurrentField current) {
    Struct record = new Struct(schema(), widening.convert(row));
    List<Selection> targets = assignment.target().select(Selection.root(record));
    @Nullable Object[] values = new Object[targets.size()];
    int i = 0;
    try {
      for (; i < values.length; i++) {
        values[i] = valueFor(targets.get(i), current);
      }
      for (i = 0; i < values.length; i++) {
        set(targets.get(i), values[i]);
      }
    } catch (BadDataException fault) {
      throw targets.get(i).locate(fault);
    }
    return record.values();
  }

  private @Nullable Object valueFor(Selection target, CurrentField current) {
    DataType type = target.type();
    return type == null
        ? null
        : fits.computeIfAbsent(type, fitting)
            .convert(assignment.value().valueFor(current.at(target)));
  }

  /** A record is not created just to hold nothing. */
  private static void set(Selection target, @Nullable Object value) {
    boolean isNothing = value == null || value.equals("");
    if (target.type() != null && !(isNothing && target.lacksParent())) {
      target.set(value);
    }
  }
}
