package dev.runnel.records.avro;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Field;
import dev.runnel.records.value.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Works out an Avro schema for one of ours that was not declared as one. */
final class ToAvro {
  private static final String NAMESPACE = "org.apache.nifi";
  private static final String ROOT = "nifiRecord";

  private final Set<String> typeNames = new HashSet<>();

  Schema root(dev.runnel.records.schema.Schema schema) {
    Schema avro = record(schema, NAMESPACE + "." + ROOT, "");
    SchemaLimits.check(avro);
    return avro;
  }

  private Schema record(dev.runnel.records.schema.Schema schema, String otherName, String path) {
    String name = typeName(schema.name().orElse(otherName));
    Set<String> taken = new HashSet<>(schema.fieldNames());
    List<Schema.Field> fields = new ArrayList<>();
    for (Field field : schema.fields()) {
      fields.add(field(field, path, taken));
    }
    return Schema.createRecord(name, null, null, false, fields);
  }

  private Schema.Field field(Field field, String path, Set<String> taken) {
    boolean isLegal = AvroNames.isLegal(field.name());
    String name = isLegal ? field.name() : AvroNames.unique(AvroNames.legal(field.name()), taken);
    Schema type = type(field.type(), path.isEmpty() ? name : path + "_" + name);
    Schema.Field avro =
        new Schema.Field(name, field.nullable() ? nullable(type) : type, null, plainDefault(field));
    field.aliases().stream().filter(alias -> !alias.equals(name)).forEach(avro::addAlias);
    if (!isLegal) {
      avro.addProp(AvroNames.ORIGINAL, field.name());
    }
    return avro;
  }

  /** The default, if it is a scalar that Avro stores as it is. */
  private static @Nullable Object plainDefault(Field field) {
    Object value = field.defaultValue();
    return field.type() instanceof Scalar
            && (value instanceof String || value instanceof Number || value instanceof Boolean)
            && Types.holds(field.type(), value)
        ? value
        : null;
  }

  private Schema type(DataType type, String path) {
    return switch (type) {
      case Scalar scalar -> scalar(scalar);
      case DataType.Decimal(int precision, int scale) ->
          LogicalTypes.decimal(
                  Math.max(Math.max(precision - Math.min(scale, 0), scale), 1), Math.max(scale, 0))
              .addToSchema(Schema.create(Schema.Type.BYTES));
      case DataType.Enumeration(String name, List<String> symbols) ->
          symbols.stream().allMatch(AvroNames::isLegal)
              ? Schema.createEnum(typeName(name), null, null, symbols)
              : Schema.create(Schema.Type.STRING);
      case DataType.ArrayOf array -> Schema.createArray(nullable(type(array.element(), path)));
      case DataType.MapOf map -> Schema.createMap(nullable(type(map.value(), path)));
      case DataType.RecordOf record ->
          record(record.schema(), NAMESPACE + "." + path + "Type", path);
      case DataType.Choice choice -> union(choice, path);
    };
  }

  private static Schema scalar(Scalar scalar) {
    return switch (scalar) {
      case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
      case INT -> Schema.create(Schema.Type.INT);
      case LONG -> Schema.create(Schema.Type.LONG);
      case FLOAT -> Schema.create(Schema.Type.FLOAT);
      case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
      case STRING -> Schema.create(Schema.Type.STRING);
      case BYTES -> Schema.create(Schema.Type.BYTES);
      case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
      case TIME -> LogicalTypes.timeMicros().addToSchema(Schema.create(Schema.Type.LONG));
      case TIMESTAMP -> LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
      case LOCAL_TIMESTAMP ->
          LogicalTypes.localTimestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
      case UUID -> LogicalTypes.uuid().addToSchema(Schema.create(Schema.Type.STRING));
    };
  }

  /**
   * A union may use each stored type once. Arrays and maps are merged, and a date or the like whose
   * stored type is taken is written as text.
   */
  private Schema union(DataType.Choice choice, String path) {
    Map<Object, DataType> kinds = new LinkedHashMap<>();
    for (DataType type : choice.alternatives()) {
      boolean isOwnKind =
          type instanceof Scalar
              || type instanceof DataType.RecordOf
              || type instanceof DataType.Enumeration;
      kinds.merge(isOwnKind ? type : type.getClass(), type, Types::wider);
    }
    List<Schema> wanted = kinds.values().stream().map(type -> type(type, path)).toList();
    Map<String, Schema> branches = new LinkedHashMap<>();
    for (Schema branch : wanted) {
      boolean givesWay =
          branch.getLogicalType() != null
              && wanted.stream().filter(other -> other.getType() == branch.getType()).count() > 1;
      Schema kept = givesWay ? Schema.create(Schema.Type.STRING) : branch;
      branches.merge(kept.getFullName(), kept, (_, _) -> Schema.create(kept.getType()));
    }
    return Schema.createUnion(List.copyOf(branches.values()));
  }

  private static Schema nullable(Schema type) {
    List<Schema> branches = new ArrayList<>(type.isUnion() ? type.getTypes() : List.of(type));
    branches.add(Schema.create(Schema.Type.NULL));
    return Schema.createUnion(branches);
  }

  private String typeName(String fullName) {
    String legal =
        Arrays.stream(fullName.split("\\.", -1))
            .map(AvroNames::legal)
            .collect(Collectors.joining("."));
    boolean isReserved =
        Arrays.stream(Schema.Type.values()).anyMatch(type -> type.getName().equals(legal));
    return AvroNames.unique(isReserved ? legal + "Type" : legal, typeNames);
  }
}
