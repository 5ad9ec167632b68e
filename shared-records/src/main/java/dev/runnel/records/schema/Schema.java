package dev.runnel.records.schema;

import dev.runnel.records.BadDataException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fields of a record, in order. Two schemas with the same fields are equal. */
public final class Schema {
  private final @Nullable String name;
  private final List<Field> fields;
  private final @Nullable String avroText;
  private final @Nullable String registeredName;
  private final Map<String, Integer> positions = new HashMap<>();

  private Schema(
      @Nullable String name,
      List<Field> fields,
      @Nullable String avroText,
      @Nullable String registeredName) {
    this.registeredName = registeredName;
    this.name = name;
    this.avroText = avroText;
    this.fields = List.copyOf(fields);
    for (int i = 0; i < fields.size(); i++) {
      if (positions.put(fields.get(i).name(), i) != null) {
        throw new BadDataException(
            "repeated-field",
            "two fields are named \"" + fields.get(i).name() + "\"; rename one of them");
      }
    }
    for (int i = 0; i < fields.size(); i++) {
      for (String alias : fields.get(i).aliases()) {
        positions.putIfAbsent(alias, i);
      }
    }
  }

  public static Schema of(List<Field> fields) {
    return new Schema(null, fields, null, null);
  }

  /** A schema with a full name, such as {@code org.example.Alarm}. */
  public static Schema named(String name, List<Field> fields) {
    return new Schema(name, fields, null, null);
  }

  /** A schema of the same name with other fields. */
  public Schema withFields(List<Field> others) {
    return others.equals(fields) ? this : new Schema(name, others, null, null);
  }

  /** This schema, remembering the Avro schema that it was made from. */
  public Schema declaredAs(String avroSchema) {
    return new Schema(name, fields, avroSchema, registeredName);
  }

  /** The Avro schema that this was made from, which says more than our types do: docs, units. */
  public Optional<String> avroText() {
    return Optional.ofNullable(avroText);
  }

  /** This schema, remembering the name that a registry has it under. */
  public Schema registeredAs(String nameInRegistry) {
    return new Schema(name, fields, avroText, nameInRegistry);
  }

  public Optional<String> registeredName() {
    return Optional.ofNullable(registeredName);
  }

  public Optional<String> name() {
    return Optional.ofNullable(name);
  }

  public List<Field> fields() {
    return fields;
  }

  public Field field(int position) {
    return fields.get(position);
  }

  public int size() {
    return fields.size();
  }

  public List<String> fieldNames() {
    return fields.stream().map(Field::name).toList();
  }

  /** The position of the field with this name or alias, or -1. */
  public int indexOf(String fieldName) {
    return positions.getOrDefault(fieldName, -1);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof Schema that && fields.equals(that.fields));
  }

  @Override
  public int hashCode() {
    return fields.hashCode();
  }

  @Override
  public String toString() {
    return fields.toString();
  }
}
