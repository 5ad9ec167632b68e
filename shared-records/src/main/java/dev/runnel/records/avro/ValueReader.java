package dev.runnel.records.avro;

import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.Struct;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the values of one Avro type. */
@FunctionalInterface
interface ValueReader {
  @Nullable Object read(AvroInput in);

  static ValueReader of(Schema schema) {
    ValueReader stored = stored(schema);
    Logical logical = Logical.of(schema);
    if (logical == null) {
      return stored;
    }
    return in -> {
      try {
        Object value = stored.read(in);
        return value == null ? null : logical.fromStored().apply(value);
      } catch (DateTimeException | ArithmeticException _) {
        throw AvroFaults.corrupt("a " + schema.getLogicalType().getName() + " is out of range");
      }
    };
  }

  private static ValueReader stored(Schema schema) {
    return switch (schema.getType()) {
      case NULL -> _ -> null;
      case BOOLEAN -> AvroInput::readBoolean;
      case INT -> AvroInput::readInt;
      case LONG -> AvroInput::readLong;
      case FLOAT -> AvroInput::readFloat;
      case DOUBLE -> AvroInput::readDouble;
      case STRING -> AvroInput::readString;
      case BYTES -> in -> in.readBytes(in.readLength());
      case FIXED -> in -> in.readBytes(schema.getFixedSize());
      case ENUM -> {
        List<String> symbols = List.copyOf(schema.getEnumSymbols());
        yield in -> symbols.get(in.readIndex(symbols.size()));
      }
      case UNION -> union(schema, ValueReader::of);
      case ARRAY -> array(of(schema.getElementType()));
      case MAP -> map(of(schema.getValueType()));
      case RECORD -> {
        dev.runnel.records.schema.Schema ours = FromAvro.record(schema);
        ValueReader[] fields = each(SchemaLimits.children(schema), ValueReader::of);
        yield in -> new Struct(ours, row(ours, fields, in));
      }
    };
  }

  /** Passes over the values without making them, and gives null. */
  static ValueReader skipping(Schema schema) {
    return switch (schema.getType()) {
      case NULL -> _ -> null;
      case BOOLEAN -> in -> none(in.advance(1));
      case INT, LONG, ENUM -> in -> none(in.readLong());
      case FLOAT -> in -> none(in.advance(Float.BYTES));
      case DOUBLE -> in -> none(in.advance(Double.BYTES));
      case STRING, BYTES -> in -> none(in.advance(in.readLength()));
      case FIXED -> in -> none(in.advance(schema.getFixedSize()));
      case UNION -> union(schema, ValueReader::skipping);
      case ARRAY -> skippingItems(skipping(schema.getElementType()));
      case MAP ->
          skippingItems(
              skippingAll(List.of(Schema.create(Schema.Type.STRING), schema.getValueType())));
      case RECORD -> skippingAll(SchemaLimits.children(schema));
    };
  }

  static @Nullable Object[] row(
      dev.runnel.records.schema.Schema schema, ValueReader[] fields, AvroInput in) {
    @Nullable Object[] values = new Object[fields.length];
    for (int i = 0; i < fields.length; i++) {
      try {
        values[i] = fields[i].read(in);
      } catch (BadDataException fault) {
        throw fault.inField(schema.field(i).name());
      }
    }
    return values;
  }

  static ValueReader[] each(List<Schema> schemas, Function<Schema, ValueReader> compiler) {
    return schemas.stream().map(compiler).toArray(ValueReader[]::new);
  }

  private static ValueReader union(Schema schema, Function<Schema, ValueReader> compiler) {
    ValueReader[] branches = each(schema.getTypes(), compiler);
    return in -> branches[in.readIndex(branches.length)].read(in);
  }

  private static ValueReader array(ValueReader element) {
    return in -> {
      List<@Nullable Object> elements = new ArrayList<>();
      for (int count = in.readItemCount(); count > 0; count = in.readItemCount()) {
        for (int i = 0; i < count; i++) {
          elements.add(element.read(in));
        }
      }
      return elements;
    };
  }

  private static ValueReader map(ValueReader member) {
    return in -> {
      Map<String, @Nullable Object> members = new LinkedHashMap<>();
      for (int count = in.readItemCount(); count > 0; count = in.readItemCount()) {
        for (int i = 0; i < count; i++) {
          members.put(in.readString(), member.read(in));
        }
      }
      return members;
    };
  }

  private static ValueReader skippingItems(ValueReader item) {
    return in -> {
      for (int count = in.readItemCount(); count > 0; count = in.readItemCount()) {
        for (int i = 0; i < count; i++) {
          item.read(in);
        }
      }
      return null;
    };
  }

  private static ValueReader skippingAll(List<Schema> schemas) {
    ValueReader[] parts = each(schemas, ValueReader::skipping);
    return in -> {
      for (ValueReader part : parts) {
        part.read(in);
      }
      return null;
    };
  }

  private static @Nullable Object none(long unused) {
    return null;
  }
}
