package dev.runnel.records.path;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.ArrayOf;
import dev.runnel.records.schema.DataType.Choice;
import dev.runnel.records.schema.DataType.MapOf;
import dev.runnel.records.schema.DataType.RecordOf;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place in a schema: to a {@link Selection} what a type is to a value.
 *
 * @param alternative which of the parent's alternatives it is in; past them if it needs a new one
 * @param name the field's name; null for the elements of an array or the entries of a map
 * @param type null for a field that the schema lacks
 */
record Slot(
    @Nullable Slot parent, int alternative, @Nullable String name, @Nullable DataType type) {
  static Slot root(Schema schema) {
    return new Slot(null, 0, null, new RecordOf(schema));
  }

  static List<DataType> alternatives(@Nullable DataType type) {
    if (type == null) {
      return List.of();
    }
    return type instanceof Choice choice ? choice.alternatives() : List.of(type);
  }

  /** The type, or the first of its alternatives, that is of a kind. */
  static <T extends DataType> @Nullable T alternative(@Nullable DataType type, Class<T> kind) {
    if (type instanceof Choice choice) {
      for (DataType alternative : choice.alternatives()) {
        if (kind.isInstance(alternative)) {
          return kind.cast(alternative);
        }
      }
    }
    return kind.isInstance(type) ? kind.cast(type) : null;
  }

  Slot top() {
    return parent == null ? this : parent.top();
  }

  /** The field in each record that this may be, or in a new one if it can be none. */
  List<Slot> field(String fieldName) {
    List<DataType> all = alternatives(type);
    List<Slot> found = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i) instanceof RecordOf(Schema schema)) {
        int position = schema.indexOf(fieldName);
        found.add(
            new Slot(this, i, fieldName, position < 0 ? null : schema.field(position).type()));
      }
    }
    return found.isEmpty() ? List.of(new Slot(this, all.size(), fieldName, null)) : found;
  }

  /** What is directly inside those of its alternatives that are of a kind. */
  List<Slot> contents(Class<? extends DataType> kind) {
    List<DataType> all = alternatives(type);
    List<Slot> found = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      if (kind.isInstance(all.get(i))) {
        switch (all.get(i)) {
          case ArrayOf array -> found.add(new Slot(this, i, null, array.element()));
          case MapOf map -> found.add(new Slot(this, i, null, map.value()));
          case RecordOf record -> {
            for (Field field : record.schema().fields()) {
              found.add(new Slot(this, i, field.name(), field.type()));
            }
          }
          default -> {}
        }
      }
    }
    return found;
  }

  /** The root's type with this slot's changed. The root may have had other changes already. */
  DataType change(DataType root, Retyping retyping) {
    return parent == null
        ? retyping.apply(root)
        : parent.change(root, container -> changeWithin(container, retyping));
  }

  private DataType changeWithin(@Nullable DataType container, Retyping retyping) {
    List<DataType> all = new ArrayList<>(alternatives(container));
    if (alternative == all.size()) {
      all.add(new RecordOf(Schema.of(List.of())));
    }
    all.set(
        alternative,
        switch (all.get(alternative)) {
          case ArrayOf array -> new ArrayOf(retyping.apply(array.element()));
          case MapOf map -> new MapOf(retyping.apply(map.value()));
          case RecordOf record when name != null ->
              new RecordOf(withField(record.schema(), name, retyping));
          case DataType other -> other;
        });
    return all.size() == 1 ? all.getFirst() : new Choice(all);
  }

  private static Schema withField(Schema schema, String name, Retyping retyping) {
    List<Field> fields = new ArrayList<>(schema.fields());
    int position = schema.indexOf(name);
    if (position < 0) {
      fields.add(Field.optional(name, retyping.apply(null)));
    } else {
      Field old = fields.get(position);
      DataType type = retyping.apply(old.type());
      Object fallback = type.equals(old.type()) ? old.defaultValue() : null;
      fields.set(position, new Field(old.name(), type, true, fallback, old.aliases()));
    }
    return schema.name().map(full -> Schema.named(full, fields)).orElseGet(() -> Schema.of(fields));
  }
}
