package dev.runnel.records.value;

import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.RecordStream;
import org.jspecify.annotations.Nullable;

/**
 * Conforms rows to another schema. Fields are matched by name or alias; those that the source lacks
 * get their default, and those that the target lacks are dropped.
 */
public final class RowConverter {
  private final Schema source;
  private final Schema target;
  private final int[] origins;
  private final Converter[] converters;
  private final boolean changesNothing;

  RowConverter(Schema source, Schema target, Conversions conversions) {
    this.source = source;
    this.target = target;
    origins = new int[target.size()];
    converters = new Converter[target.size()];
    boolean same = source.size() == target.size();
    for (int i = 0; i < origins.length; i++) {
      Field field = target.field(i);
      origins[i] = origin(source, field);
      converters[i] =
          origins[i] < 0
              ? Conversions.inField(field, _ -> field.defaultValue())
              : between(source.field(origins[i]), field, conversions);
      same &= origins[i] == i && converters[i].equals(Converter.IDENTITY);
    }
    changesNothing = same;
  }

  /** The position in {@code source} of the field that fills {@code field}, or -1. */
  public static int origin(Schema source, Field field) {
    int position = source.indexOf(field.name());
    for (int i = 0; position < 0 && i < field.aliases().size(); i++) {
      position = source.indexOf(field.aliases().get(i));
    }
    return position;
  }

  private static Converter between(Field from, Field to, Conversions conversions) {
    Converter converter = conversions.between(from.type(), to.type());
    return converter.equals(Converter.IDENTITY) && (to.nullable() || !from.nullable())
        ? converter
        : Conversions.inField(to, converter);
  }

  public Schema source() {
    return source;
  }

  public Schema target() {
    return target;
  }

  /** A row of the target schema: a new one, or the same if nothing changes. */
  public @Nullable Object[] convert(@Nullable Object[] row) {
    if (changesNothing) {
      return row;
    }
    @Nullable Object[] converted = new Object[origins.length];
    for (int i = 0; i < origins.length; i++) {
      converted[i] = converters[i].convert(origins[i] < 0 ? null : row[origins[i]]);
    }
    return converted;
  }

  /** Converts the batch in place, and returns it. Faults name their line or record. */
  public Batch convert(Batch batch) {
    for (int i = 0; !changesNothing && i < batch.size(); i++) {
      try {
        batch.set(i, convert(batch.row(i)));
      } catch (BadDataException fault) {
        throw fault.at(batch.place(i));
      }
    }
    return batch;
  }

  public RecordStream convert(RecordStream records) {
    return records.map(target, this::convert);
  }
}
