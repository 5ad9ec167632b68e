package dev.runnel.records.avro;

import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Struct;
import dev.runnel.records.value.Mismatch;
import dev.runnel.records.value.Types;
import java.time.DateTimeException;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Writes the values of one Avro type, which have the class that our type for it names. */
final class ValueWriter {
  private static final int NO_INDEX = -1;

  @FunctionalInterface
  private interface Body {
    void write(Object value, AvroOutput out);
  }

  // The commonest union, of null and one type, is dealt with here, which saves a call a value.
  private final boolean allowsNull;
  private final int nullIndex;
  private final int valueIndex;
  private final Body body;

  ValueWriter(Schema schema) {
    List<Schema> branches = schema.isUnion() ? FromAvro.branches(schema) : List.of();
    boolean hasOneBranch = branches.size() == 1;
    allowsNull = schema.isNullable();
    nullIndex = allowsNull && schema.isUnion() ? schema.getIndexNamed("null") : NO_INDEX;
    valueIndex = hasOneBranch ? schema.getTypes().indexOf(branches.getFirst()) : NO_INDEX;
    body = body(hasOneBranch ? branches.getFirst() : schema);
  }

  void write(@Nullable Object value, AvroOutput out) {
    int index = value == null ? nullIndex : valueIndex;
    if (index != NO_INDEX) {
      out.writeInt(index);
    }
    if (value != null) {
      body.write(value, out);
    } else if (!allowsNull) {
      throw Mismatch.missing();
    }
  }

  /** Writes the fields of one record. */
  static final class Row {
    private final List<String> names;
    private final ValueWriter[] fields;

    Row(Schema record) {
      names = record.getFields().stream().map(FromAvro::nameOf).toList();
      fields =
          SchemaLimits.children(record).stream().map(ValueWriter::new).toArray(ValueWriter[]::new);
    }

    void write(@Nullable Object[] values, AvroOutput out) {
      for (int i = 0; i < fields.length; i++) {
        try {
          fields[i].write(values[i], out);
        } catch (BadDataException fault) {
          throw fault.inField(names.get(i));
        }
      }
    }
  }

  private static Body body(Schema schema) {
    Body stored = stored(schema);
    Logical logical = Logical.of(schema);
    if (logical == null) {
      return stored;
    }
    return (value, out) -> {
      try {
        stored.write(logical.toStored().apply(value), out);
      } catch (DateTimeException | ArithmeticException _) {
        throw unfit(value, schema.getLogicalType().getName());
      }
    };
  }

  private static Body stored(Schema schema) {
    return switch (schema.getType()) {
      case NULL ->
          (value, _) -> {
            throw unfit(value, "null");
          };
      case BOOLEAN -> (value, out) -> out.writeBoolean((Boolean) value);
      case INT -> (value, out) -> out.writeInt((Integer) value);
      case LONG -> (value, out) -> out.writeLong((Long) value);
      case FLOAT -> (value, out) -> out.writeFloat((Float) value);
      case DOUBLE -> (value, out) -> out.writeDouble((Double) value);
      case STRING -> (value, out) -> out.writeString((String) value);
      case BYTES -> (value, out) -> out.writeBytes((byte[]) value);
      case FIXED -> fixed(schema.getFixedSize());
      case ENUM -> symbol(schema);
      case UNION -> union(schema);
      case ARRAY -> array(new ValueWriter(schema.getElementType()));
      case MAP -> map(new ValueWriter(schema.getValueType()));
      case RECORD -> {
        Row row = new Row(schema);
        yield (value, out) -> row.write(((Struct) value).values(), out);
      }
    };
  }

  private static Body fixed(int size) {
    return (value, out) -> {
      byte[] bytes = (byte[]) value;
      if (bytes.length != size) {
        throw unfit(bytes.length + " bytes", "fixed of " + size);
      }
      out.writeFixed(bytes);
    };
  }

  private static Body symbol(Schema schema) {
    return (value, out) -> {
      if (!schema.hasEnumSymbol((String) value)) {
        throw unfit(value, "enum " + schema.getName());
      }
      out.writeInt(schema.getEnumOrdinal((String) value));
    };
  }

  private record Branch(int index, DataType type, int fixedSize, Body body) {
    static Branch of(Schema union, Schema branch) {
      return new Branch(
          union.getTypes().indexOf(branch),
          FromAvro.type(branch),
          branch.getType() == Schema.Type.FIXED ? branch.getFixedSize() : -1,
          ValueWriter.body(branch));
    }

    boolean holds(Object value) {
      return Types.holds(type, value)
          && (fixedSize < 0 || !(value instanceof byte[] bytes) || bytes.length == fixedSize);
    }
  }

  private static Body union(Schema schema) {
    List<Branch> branches =
        FromAvro.branches(schema).stream().map(branch -> Branch.of(schema, branch)).toList();
    return (value, out) -> {
      for (Branch branch : branches) {
        if (branch.holds(value)) {
          out.writeInt(branch.index);
          branch.body.write(value, out);
          return;
        }
      }
      throw branches.isEmpty() ? unfit(value, "null") : Mismatch.of(value, FromAvro.type(schema));
    };
  }

  private static Body array(ValueWriter element) {
    return (value, out) -> {
      List<?> elements = (List<?>) value;
      if (!elements.isEmpty()) {
        out.writeInt(elements.size());
        for (Object each : elements) {
          element.write(each, out);
        }
      }
      out.writeInt(0);
    };
  }

  private static Body map(ValueWriter member) {
    return (value, out) -> {
      Map<?, ?> members = (Map<?, ?>) value;
      if (!members.isEmpty()) {
        out.writeInt(members.size());
        for (Map.Entry<?, ?> each : members.entrySet()) {
          out.writeString((String) each.getKey());
          member.write(each.getValue(), out);
        }
      }
      out.writeInt(0);
    };
  }

  private static BadDataException unfit(Object value, String type) {
    return new BadDataException(
        "wrong-type",
        BadDataException.quote(value)
            + " does not fit Avro's "
            + type
            + "; correct the value, or change the field's type");
  }
}
