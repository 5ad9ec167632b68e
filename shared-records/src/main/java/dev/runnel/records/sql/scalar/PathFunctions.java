package dev.runnel.records.sql.scalar;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Surroundings;
import dev.runnel.records.path.RecordPath;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import dev.runnel.records.value.Types;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The RPATH family: a RecordPath applied to a record, to a map, or to each of those in an array.
 */
final class PathFunctions {
  private static final Argument<RecordPath> PATH =
      Argument.compiled(
          (text, zone) -> RecordPath.compile(text, new Surroundings(Clock.system(zone), Map.of())));

  private PathFunctions() {}

  static @Nullable Definition find(String name) {
    return switch (name) {
      case "RPATH" -> new Definition(2, 2, _ -> SqlTypes.ANY, PathFunctions::anyValue);
      case "RPATH_STRING" -> oneValue(Scalar.STRING);
      case "RPATH_INT" -> oneValue(Scalar.INT);
      case "RPATH_LONG", "RPATH_DATE" -> oneValue(Scalar.LONG);
      case "RPATH_FLOAT" -> oneValue(Scalar.FLOAT);
      case "RPATH_DOUBLE" -> oneValue(Scalar.DOUBLE);
      default -> null;
    };
  }

  private static Definition oneValue(DataType type) {
    return new Definition(
        2,
        2,
        _ -> type,
        call ->
            call.casts()
                .convert(
                    call.operand(0)
                        .combine(
                            PATH.in(call, 1),
                            SqlTypes.ANY,
                            (value, path) -> only(value, PATH.cast(path))),
                    type));
  }

  private static @Nullable Object only(Object container, RecordPath path) {
    List<Object> found = select(container, path);
    if (found.size() > 1) {
      throw new BadDataException(
          "not-scalar",
          "the path " + path + " selects several values; narrow it, or use RPATH for an array");
    }
    return found.isEmpty() ? null : found.getFirst();
  }

  /** Nothing is null, one value is itself, and several are an array. */
  private static Term anyValue(Call call) {
    Term path = PATH.in(call, 1);
    Term selected =
        call.operand(0)
            .combine(
                path,
                SqlTypes.ANY,
                (value, compiled) -> {
                  List<Object> found = select(value, PATH.cast(compiled));
                  return found.size() > 1 ? found : found.isEmpty() ? null : found.getFirst();
                });
    return call.casts()
        .convert(selected, typeOf(call.operand(0).type(), path.constant().map(PATH::cast)));
  }

  private static DataType typeOf(DataType container, Optional<RecordPath> path) {
    if (container instanceof DataType.ArrayOf(DataType element)) {
      return oneOrSeveral(typeOf(element, path));
    }
    Optional<DataType> known =
        container instanceof DataType.RecordOf(Schema schema)
            ? path.flatMap(given -> given.type(schema, RecordPath.compile("/", Surroundings.utc())))
            : Optional.empty();
    return known.orElseGet(
        () -> oneOrSeveral(typesWithin(container).reduce(Scalar.STRING, Types::wider)));
  }

  private static DataType oneOrSeveral(DataType type) {
    return Types.wider(type, new DataType.ArrayOf(type));
  }

  private static Stream<DataType> typesWithin(DataType type) {
    Stream<DataType> parts =
        switch (type) {
          case DataType.RecordOf(Schema schema) -> schema.fields().stream().map(Field::type);
          case DataType.ArrayOf(DataType element) -> Stream.of(element);
          case DataType.MapOf(DataType value) -> Stream.of(value);
          case DataType.Choice(List<DataType> alternatives) -> alternatives.stream();
          default -> Stream.empty();
        };
    return Stream.concat(Stream.of(type), parts.flatMap(PathFunctions::typesWithin));
  }

  private static List<Object> select(Object container, RecordPath path) {
    List<Object> found = new ArrayList<>();
    for (Object element : container instanceof List<?> list ? list : List.of(container)) {
      if (element != null) {
        for (Object value : path.values(asRecord(element))) {
          if (value != null) {
            found.add(value);
          }
        }
      }
    }
    return found;
  }

  private static Struct asRecord(Object value) {
    if (value instanceof Struct record) {
      return record;
    }
    if (value instanceof Map<?, ?> map) {
      List<Field> fields = new ArrayList<>();
      map.forEach(
          (key, member) ->
              fields.add(
                  Field.optional(
                      String.valueOf(key), member == null ? Scalar.STRING : Types.of(member))));
      return new Struct(Schema.of(fields), map.values().toArray());
    }
    throw Faults.badArgument(
        "RPATH was given "
            + BadDataException.quote(value)
            + "; give it a record, a map, or an array of those");
  }
}
