package dev.runnel.processors.update;

import static java.util.Objects.requireNonNull;

import dev.runnel.records.expression.Variables;
import dev.runnel.records.path.Operands;
import dev.runnel.records.path.RecordPath;
import dev.runnel.records.path.Selection;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The field that is being set, and all else that its new value may read. One serves a batch. */
final class CurrentField implements Variables {
  static final String RECORD_INDEX = "record.index";

  private final Map<String, String> attributes;
  private final Operands operands;
  private Map<String, RecordPath> paths = Map.of();
  private long recordIndex;
  private Schema schema = Schema.of(List.of());
  private @Nullable Object[] row = {};
  private String fieldName = "";
  private @Nullable Object value;
  private @Nullable Selection selection;

  CurrentField(Map<String, String> attributes, Operands operands, long recordsBefore) {
    this.attributes = attributes;
    this.operands = operands;
    this.recordIndex = recordsBefore;
  }

  void nextRecord() {
    recordIndex++;
  }

  /** Moves to a top-level field, allocating nothing. */
  CurrentField at(Schema rowSchema, @Nullable Object[] values, String name, @Nullable Object old) {
    schema = rowSchema;
    row = values;
    fieldName = name;
    value = old;
    selection = null;
    return this;
  }

  CurrentField at(Selection selected) {
    value = selected.value();
    selection = selected;
    return this;
  }

  /** Sets what the arguments of {@code field} stand for. */
  CurrentField withPaths(Map<String, RecordPath> compiled) {
    paths = compiled;
    return this;
  }

  Selection selection() {
    return selection != null ? selection : Selection.root(new Struct(schema, row)).field(fieldName);
  }

  @Override
  public @Nullable Object value(String name) {
    return switch (name) {
      case "field.value" -> value == null ? null : operands.forExpression(value);
      case "field.name" -> selection().name();
      case "field.type" -> typeName(selection().type());
      case RECORD_INDEX -> recordIndex;
      default -> attributes.get(name);
    };
  }

  @Override
  public @Nullable String get(String name) {
    Object found = value(name);
    return found == null ? null : found.toString();
  }

  @Override
  public @Nullable Object field(String source) {
    RecordPath path = requireNonNull(paths.get(source));
    Object found =
        selection == null && !path.fieldNames().isEmpty()
            ? path.first(schema, row)
            : path.first(selection());
    return found == null ? null : operands.forExpression(found);
  }

  @Override
  public Set<String> names() {
    return attributes.keySet();
  }

  /** NiFi's name for the type. Of a choice it is the first, which is what an update widens. */
  private static String typeName(@Nullable DataType type) {
    return switch (type) {
      case null -> Scalar.STRING.name();
      case Scalar.BYTES -> "ARRAY";
      case Scalar.LOCAL_TIMESTAMP -> Scalar.TIMESTAMP.name();
      case Scalar scalar -> scalar.name();
      case DataType.Decimal _ -> "DECIMAL";
      case DataType.Enumeration _ -> "ENUM";
      case DataType.ArrayOf _ -> "ARRAY";
      case DataType.MapOf _ -> "MAP";
      case DataType.RecordOf _ -> "RECORD";
      case DataType.Choice choice -> typeName(choice.alternatives().getFirst());
    };
  }
}
