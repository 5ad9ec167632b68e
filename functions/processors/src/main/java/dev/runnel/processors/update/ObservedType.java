package dev.runnel.processors.update;

import dev.runnel.records.BadDataException;
import dev.runnel.records.path.Operands;
import dev.runnel.records.path.Selection;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.OrderedResults;
import dev.runnel.records.stream.RecordStream;
import dev.runnel.records.value.Types;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The type of an assignment's values, learnt by working them all out. */
final class ObservedType {
  private static final int MOST_FIELDS = 2000;

  private @Nullable DataType widest;

  private ObservedType() {}

  static DataType of(Assignment assignment, RecordStream records, Operands operands)
      throws IOException {
    ObservedType all = new ObservedType();
    OrderedResults<ObservedType> batches =
        records.evaluate(batch -> of(assignment, records.schema(), batch, operands));
    for (ObservedType each = batches.next(); each != null; each = batches.next()) {
      all.add(each.widest);
    }
    return all.widest == null ? DataType.Scalar.STRING : all.widest;
  }

  private static ObservedType of(
      Assignment assignment, Schema schema, Batch batch, Operands operands) {
    ObservedType observed = new ObservedType();
    CurrentField current = new CurrentField(Map.of(), operands, 0);
    for (int i = 0; i < batch.size(); i++) {
      try {
        Selection root = Selection.root(new Struct(schema, batch.row(i)));
        for (Selection target : assignment.target().select(root)) {
          observed.add(assignment.value(), current.at(target));
        }
      } catch (BadDataException fault) {
        throw fault.at(batch.place(i));
      }
    }
    return observed;
  }

  private void add(Replacement replacement, CurrentField field) {
    try {
      Object value = replacement.valueFor(field);
      add(value == null ? null : Types.of(value));
    } catch (BadDataException fault) {
      throw field.selection().locate(fault);
    }
  }

  private void add(@Nullable DataType type) {
    if (type == null || type.equals(widest)) {
      return;
    }
    widest = widest == null ? type : Types.wider(widest, type);
    if (fieldsIn(widest) > MOST_FIELDS) {
      throw new BadDataException(
          "too-many-fields",
          "the new values have more than "
              + MOST_FIELDS
              + " different field names; keep names that come from the data in a map");
    }
  }

  private static int fieldsIn(DataType type) {
    return switch (type) {
      case DataType.RecordOf(Schema schema) ->
          schema.size() + fieldsIn(schema.fields().stream().map(Field::type));
      case DataType.Choice choice -> fieldsIn(choice.alternatives().stream());
      case DataType.ArrayOf array -> fieldsIn(array.element());
      case DataType.MapOf map -> fieldsIn(map.value());
      default -> 0;
    };
  }

  private static int fieldsIn(Stream<DataType> types) {
    return types.mapToInt(ObservedType::fieldsIn).sum();
  }
}
