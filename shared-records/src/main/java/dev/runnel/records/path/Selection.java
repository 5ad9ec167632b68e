package dev.runnel.records.path;

import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.ArrayOf;
import dev.runnel.records.schema.DataType.MapOf;
import dev.runnel.records.schema.DataType.RecordOf;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value that a path selects, and where it stands in its record. */
public final class Selection {
  private final @Nullable Selection parent;
  private final String name;
  private final @Nullable Object key;
  private final @Nullable DataType type;
  private @Nullable Object value;

  /** The key is a list's index or a map's key, and null for a record's field. */
  private Selection(
      @Nullable Selection parent,
      String name,
      @Nullable Object key,
      @Nullable DataType type,
      @Nullable Object value) {
    this.parent = parent;
    this.name = name;
    this.key = key;
    this.type = type;
    this.value = value;
  }

  public static Selection root(Struct record) {
    return new Selection(null, "root", null, new RecordOf(record.schema()), record);
  }

  /** A value that stands in no record. */
  static Selection computed(String name, @Nullable Object value) {
    return new Selection(null, name, null, null, value);
  }

  public @Nullable Object value() {
    return value;
  }

  /** The field's name. An element or entry has the name of its array or map. */
  public String name() {
    return name;
  }

  /** The declared type; null for a field that the schema lacks and for a function's result. */
  public @Nullable DataType type() {
    return type;
  }

  @Nullable Selection parent() {
    return parent;
  }

  Selection top() {
    return parent == null ? this : parent.top();
  }

  /** A field of this record. It is selected, with no value, even if it is not there. */
  public Selection field(String fieldName) {
    Schema schema = schema();
    int position = schema == null ? -1 : schema.indexOf(fieldName);
    return schema == null || position < 0
        ? new Selection(this, fieldName, null, null, null)
        : new Selection(
            this,
            schema.field(position).name(),
            null,
            schema.field(position).type(),
            value instanceof Struct record ? record.values()[position] : null);
  }

  private @Nullable Schema schema() {
    if (value instanceof Struct record) {
      return record.schema();
    }
    RecordOf declared = Slot.alternative(type, RecordOf.class);
    return declared == null ? null : declared.schema();
  }

  Selection element(List<?> elements, int index) {
    ArrayOf array = Slot.alternative(type, ArrayOf.class);
    return new Selection(
        this, name, index, array == null ? null : array.element(), elements.get(index));
  }

  Selection entry(Map<?, ?> entries, Object entryKey) {
    MapOf map = Slot.alternative(type, MapOf.class);
    return new Selection(
        this, name, entryKey, map == null ? null : map.value(), entries.get(entryKey));
  }

  /** Whether the record that it would stand in is absent. */
  public boolean lacksParent() {
    return parent != null && parent.value == null;
  }

  /**
   * Changes the value in place, and creates the records above it that are absent. The schema must
   * have room for it: see {@link RecordPath#retype}.
   */
  @SuppressWarnings("unchecked") // Lists and maps in records hold any object.
  public void set(@Nullable Object newValue) {
    if (parent == null) {
      throw new IllegalStateException(name + " is in no record");
    }
    switch (parent.value) {
      case List<?> elements when key instanceof Integer index ->
          ((List<@Nullable Object>) elements).set(index, newValue);
      case Map<?, ?> entries when key != null ->
          ((Map<Object, @Nullable Object>) entries).put(key, newValue);
      case null, default -> {
        Struct record = parent.recordWithRoomFor(name);
        record.values()[record.schema().indexOf(name)] = newValue;
      }
    }
    value = newValue;
  }

  private Struct recordWithRoomFor(String fieldName) {
    Schema schema = schema();
    if (schema != null && schema.indexOf(fieldName) >= 0) {
      if (value instanceof Struct record) {
        return record;
      }
      if (value == null) {
        Struct created = new Struct(schema, new Object[schema.size()]);
        for (int i = 0; i < schema.size(); i++) {
          created.values()[i] = schema.field(i).defaultValue();
        }
        set(created);
        return created;
      }
    }
    throw new BadDataException(
        "not-a-record",
        BadDataException.quote(name)
            + " is not a record, so it cannot have the field "
            + BadDataException.quote(fieldName)
            + "; use [*] for the elements of an array, and ['key'] for an entry of a map");
  }

  /** The same fault, naming this field and those above it. */
  public BadDataException locate(BadDataException fault) {
    return parent == null
        ? fault
        : parent.locate(fault.inField(key == null ? name : key.toString()));
  }
}
