package dev.runnel.processors.update;

import dev.runnel.records.BadDataException;
import dev.runnel.records.path.Selection;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.RecordOf;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import dev.runnel.records.value.Conversions;
import dev.runnel.records.value.Converter;
import org.jspecify.annotations.Nullable;

/** Replaces the whole record. */
record RootUpdate(Replacement replacement, Schema input, Schema schema, Converter fit)
    implements Update {
  /** Any type but a record's means that there were no values to learn one from. */
  static RootUpdate of(Replacement value, DataType type, Schema input, Conversions conversions) {
    Schema schema = type instanceof RecordOf(Schema own) ? own : input;
    return new RootUpdate(value, input, schema, conversions.to(new RecordOf(schema)));
  }

  @Override
  public @Nullable Object[] apply(@Nullable Object[] row, CurrentField current) {
    Object value = replacement.valueFor(current.at(Selection.root(new Struct(input, row))));
    if (fit.convert(value) instanceof Struct record) {
      return record.values();
    }
    throw new BadDataException(
        "not-a-record",
        "the path selects nothing to replace the record with; give coalesce a fallback, or filter"
            + " such records out first");
  }
}
