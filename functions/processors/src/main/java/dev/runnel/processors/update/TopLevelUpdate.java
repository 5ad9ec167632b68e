package dev.runnel.processors.update;

import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.value.Conversions;
import dev.runnel.records.value.Converter;
import dev.runnel.records.value.Types;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sets one top-level field, by its position. */
final class TopLevelUpdate implements Update {
  private final Replacement replacement;
  private final Schema input;
  private final Schema output;
  private final String name;
  private final int position;
  private final Converter fit;

  TopLevelUpdate(Assignment assignment, DataType type, Schema input, Conversions conversions) {
    this.input = input;
    replacement = assignment.value();
    name = assignment.target().fieldNames().getFirst();
    // No old value is left, so the old type matters only to what text may spell.
    boolean isText = type == Scalar.STRING;
    output =
        assignment
            .target()
            .retype(input, old -> old != null && isText ? Types.wider(old, type) : type);
    position = output.indexOf(name);
    DataType fieldType = output.field(position).type();
    fit = isText ? TextFit.of(fieldType, conversions) : conversions.to(fieldType);
  }

  @Override
  public Schema schema() {
    return output;
  }

  @Override
  public @Nullable Object[] apply(@Nullable Object[] row, CurrentField current) {
    @Nullable Object[] result = position < row.length ? row : Arrays.copyOf(row, position + 1);
    try {
      result[position] =
          fit.convert(replacement.valueFor(current.at(input, row, name, result[position])));
      return result;
    } catch (BadDataException fault) {
      throw fault.inField(name);
    }
  }
}
