package dev.runnel.records.avro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Field;
import dev.runnel.records.value.Conversions;
import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.util.internal.Accessor;
import org.jspecify.annotations.Nullable;

/** Our types for Avro's. */
final class FromAvro {
  private FromAvro() {}

  static dev.runnel.records.schema.Schema record(Schema avro) {
    return dev.runnel.records.schema.Schema.named(
        avro.getFullName(), avro.getFields().stream().map(FromAvro::field).toList());
  }

  private static Field field(Schema.Field field) {
    List<String> aliases = new ArrayList<>(field.aliases());
    String name = nameOf(field);
    if (!name.equals(field.name())) {
      aliases.remove(name);
      aliases.add(field.name());
    }
    DataType type = type(field.schema());
    return new Field(
        name, type, field.schema().isNullable(), defaultOf(field, type), List.copyOf(aliases));
  }

  static String nameOf(Schema.Field field) {
    String original = field.getProp(AvroNames.ORIGINAL);
    return original == null ? field.name() : original;
  }

  static DataType type(Schema avro) {
    Logical logical = Logical.of(avro);
    if (logical != null) {
      return logical.type();
    }
    return switch (avro.getType()) {
      case NULL, STRING -> Scalar.STRING;
      case BOOLEAN -> Scalar.BOOLEAN;
      case INT -> Scalar.INT;
      case LONG -> Scalar.LONG;
      case FLOAT -> Scalar.FLOAT;
      case DOUBLE -> Scalar.DOUBLE;
      case BYTES, FIXED -> Scalar.BYTES;
      case ENUM -> new DataType.Enumeration(avro.getFullName(), List.copyOf(avro.getEnumSymbols()));
      case ARRAY -> new DataType.ArrayOf(type(avro.getElementType()));
      case MAP -> new DataType.MapOf(type(avro.getValueType()));
      case RECORD -> new DataType.RecordOf(record(avro));
      case UNION -> {
        List<DataType> types = branches(avro).stream().map(FromAvro::type).distinct().toList();
        yield switch (types.size()) {
          case 0 -> Scalar.STRING;
          case 1 -> types.getFirst();
          default -> new DataType.Choice(types);
        };
      }
    };
  }

  /** The branches of a union other than null. */
  static List<Schema> branches(Schema union) {
    return union.getTypes().stream()
        .filter(branch -> branch.getType() != Schema.Type.NULL)
        .toList();
  }

  private static @Nullable Object defaultOf(Schema.Field field, DataType type) {
    // The public accessor drops a default that suits any branch of a union but the first.
    JsonNode json = Accessor.defaultValue(field);
    try {
      return json == null || json.isNull()
          ? null
          : Conversions.in(ZoneOffset.UTC).to(type).convert(value(json, field.schema()));
    } catch (BadDataException | DateTimeException | ArithmeticException e) {
      throw new BadDataException(
          "invalid-schema",
          "the default of \"" + field.name() + "\" does not suit its type; correct the schema",
          e);
    }
  }

  /** A default as a plain value, from which converting makes the field's type. */
  private static @Nullable Object value(JsonNode json, Schema avro) {
    if (json.isNull()) {
      return null;
    }
    if (avro.isUnion()) {
      return branches(avro).stream()
          .filter(branch -> suits(json, branch.getType()))
          .findFirst()
          .map(branch -> value(json, branch))
          .orElseGet(json::asText);
    }
    if (!suits(json, avro.getType())) {
      return json.isValueNode() ? json.asText() : List.of(json.toString());
    }
    Object stored = stored(json, avro);
    Logical logical = Logical.of(avro);
    return logical == null ? stored : logical.fromStored().apply(stored);
  }

  private static Object stored(JsonNode json, Schema avro) {
    return switch (avro.getType()) {
      case BOOLEAN -> json.booleanValue();
      case INT -> json.intValue();
      case LONG -> json.longValue();
      case FLOAT, DOUBLE -> json.doubleValue();
      case BYTES, FIXED -> json.asText().getBytes(ISO_8859_1);
      case ARRAY -> {
        List<@Nullable Object> elements = new ArrayList<>();
        json.forEach(element -> elements.add(value(element, avro.getElementType())));
        yield elements;
      }
      case MAP, RECORD -> {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> member : json.properties()) {
          if (avro.getType() == Schema.Type.MAP) {
            members.put(member.getKey(), value(member.getValue(), avro.getValueType()));
          } else {
            avro.getFields().stream()
                .filter(field -> nameOf(field).equals(member.getKey()))
                .forEach(
                    field -> members.put(field.name(), value(member.getValue(), field.schema())));
          }
        }
        yield members;
      }
      default -> json.asText();
    };
  }

  private static boolean suits(JsonNode json, Schema.Type type) {
    return switch (type) {
      case BOOLEAN -> json.isBoolean();
      case INT -> json.isInt();
      case LONG -> json.isInt() || json.isLong();
      case FLOAT, DOUBLE -> json.isNumber();
      case ARRAY -> json.isArray();
      case MAP, RECORD -> json.isObject();
      default -> json.isTextual();
    };
  }
}
