package dev.runnel.records.sql.scalar;

import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import dev.runnel.records.value.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Functions that make arrays, maps and records, or look inside them. */
final class NestedFunctions {
  private NestedFunctions() {}

  static @Nullable Definition find(String name) {
    return switch (name) {
      case "ITEM" -> Definition.standard(NestedFunctions::item);
      case "CARDINALITY" ->
          Definition.standard(call -> call.operand(0).map(Scalar.INT, NestedFunctions::size));
      case "ARRAY" -> Definition.standard(NestedFunctions::array);
      case "ROW" -> Definition.standard(NestedFunctions::row);
      default -> null;
    };
  }

  /** A field of a record. Its name has the case that the schema gives it. */
  static Term field(Term record, String name) {
    return record.map(typeInside(record.type(), name), value -> member(value, name));
  }

  private static Term item(Call call) {
    Term container = call.operand(0);
    Term key = call.casts().plain(call.operand(1));
    return container.combine(
        key, typeInside(container.type(), key.constant().orElse(null)), NestedFunctions::member);
  }

  private static DataType typeInside(DataType container, @Nullable Object key) {
    return switch (container) {
      case DataType.ArrayOf(DataType element) -> element;
      case DataType.MapOf(DataType value) -> value;
      case DataType.RecordOf(Schema schema) when key instanceof String name ->
          schema.indexOf(name) < 0 ? SqlTypes.NULL : schema.field(schema.indexOf(name)).type();
      case DataType.RecordOf _ -> throw Faults.unsupported("choosing a field other than by name");
      case DataType.Choice(List<DataType> all) ->
          all.stream().map(each -> typeInside(each, key)).reduce(SqlTypes.NULL, Types::wider);
      default -> SqlTypes.NULL;
    };
  }

  /** What is absent is null. Arrays count from 1. */
  private static @Nullable Object member(Object container, Object key) {
    return switch (container) {
      case List<?> list when key instanceof Number index ->
          index.longValue() < 1 || index.longValue() > list.size()
              ? null
              : list.get(index.intValue() - 1);
      case Map<?, ?> map -> map.get(key);
      case Struct record when key instanceof String name -> record.get(name);
      default -> null;
    };
  }

  private static int size(Object container) {
    return switch (container) {
      case List<?> list -> list.size();
      case Map<?, ?> map -> map.size();
      default ->
          throw Faults.badArgument(
              BadDataException.quote(container) + " is not an array or a map; correct the value");
    };
  }

  private static Term array(Call call) {
    DataType element = SqlTypes.common(Term.types(call.operands()));
    Evaluator[] elements = Term.evaluators(call.operands(element));
    return new Term(
        new DataType.ArrayOf(element.equals(SqlTypes.NULL) ? Scalar.STRING : element),
        (row, execution) -> Arrays.asList(Evaluator.evaluateAll(elements, row, execution)));
  }

  private static Term row(Call call) {
    Schema schema =
        SqlTypes.schemaOf(call.source().getType().getFieldNames(), Term.types(call.operands()));
    Evaluator[] fields = Term.evaluators(call.operands());
    return new Term(
        new DataType.RecordOf(schema),
        (row, execution) -> new Struct(schema, Evaluator.evaluateAll(fields, row, execution)));
  }
}
