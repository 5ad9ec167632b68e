package dev.runnel.records.path;

import dev.runnel.records.expression.Signature;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.MapOf;
import dev.runnel.records.schema.DataType.RecordOf;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import dev.runnel.records.value.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions of RecordPath that choose, count and assemble values of any type. */
final class PathStructures {
  static final List<Signature> SIGNATURES =
      Signature.all(
          "fieldName(path)",
          "count(path)",
          "coalesce(value...)",
          "replaceNull(value, replacement)",
          "anchored(anchor, path)",
          "arrayOf(value...)",
          "mapOf(key, value...)",
          "recordOf(name, value...)");

  private PathStructures() {}

  static Selector compile(PathCall call) {
    Selector subject = call.argument(0);
    return switch (call.name()) {
      case "fieldName" ->
          new Selector.Computed(
              at -> names(subject.select(at)),
              at -> subject.type(at) == null ? null : Scalar.STRING);
      case "count" -> call.single(Scalar.LONG, at -> (long) subject.select(at).size());
      case "coalesce" -> new Selector.Computed(at -> coalesce(call, at), at -> widest(call, at));
      case "replaceNull" -> {
        Selector replaced =
            call.each(
                true, _ -> null, (value, at) -> value != null ? value : call.argument(1).first(at));
        yield new Selector.Computed(replaced::select, at -> widest(call, at));
      }
      case "anchored" -> new Selector.Computed(at -> anchored(call, at), _ -> null);
      case "arrayOf" ->
          new Selector.Computed(
              at -> List.of(Selection.computed(call.name(), call.values(0, at))),
              at -> {
                DataType element = widest(call, at);
                return element == null ? null : new DataType.ArrayOf(element);
              });
      case "mapOf" -> paired(call).single(new MapOf(Scalar.STRING), at -> members(call, at, true));
      case "recordOf" -> recordOf(paired(call));
      default -> throw call.unknown();
    };
  }

  private static List<Selection> names(List<Selection> fields) {
    List<Selection> names = new ArrayList<>(fields.size());
    for (Selection field : fields) {
      names.add(Selection.computed(field.name(), field.name()));
    }
    return names;
  }

  private static List<Selection> coalesce(PathCall call, Selection context) {
    for (Selector argument : call.arguments()) {
      List<Selection> selected = argument.select(context);
      if (!selected.isEmpty() && selected.getFirst().value() != null) {
        return List.of(selected.getFirst());
      }
    }
    return List.of();
  }

  private static @Nullable DataType widest(PathCall call, Slot context) {
    DataType widest = null;
    for (Selector argument : call.arguments()) {
      DataType type = argument.type(context);
      if (type == null) {
        return null;
      }
      widest = widest == null ? type : Types.wider(widest, type);
    }
    return widest;
  }

  private static List<Selection> anchored(PathCall call, Selection context) {
    List<Selection> found = new ArrayList<>();
    for (Selection anchor : call.argument(0).select(context)) {
      if (anchor.value() instanceof Struct record) {
        found.addAll(call.argument(1).select(Selection.root(record)));
      } else if (anchor.value() instanceof List<?> elements) {
        for (Object element : elements) {
          if (element instanceof Struct record) {
            found.addAll(call.argument(1).select(Selection.root(record)));
          }
        }
      }
    }
    return found;
  }

  private static PathCall paired(PathCall call) {
    if (call.arguments().size() % 2 != 0) {
      throw call.badArgument(call.arguments().size() - 1, "is a name with no value; add one");
    }
    return call;
  }

  private static Map<String, @Nullable Object> members(
      PathCall call, Selection context, boolean asText) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (int i = 0; i < call.arguments().size(); i += 2) {
      String name = call.text(i, context);
      if (name == null) {
        throw call.badArgument(i, "is a name and has no value; give it one with replaceNull");
      }
      members.put(name, asText ? call.text(i + 1, context) : call.argument(i + 1).first(context));
    }
    return members;
  }

  private static Selector recordOf(PathCall call) {
    return new Selector.Computed(
        at -> List.of(Selection.computed(call.name(), Records.of(members(call, at, false)))),
        at -> recordType(call, at));
  }

  private static @Nullable DataType recordType(PathCall call, Slot context) {
    Map<String, Field> fields = new LinkedHashMap<>();
    for (int i = 0; i < call.arguments().size(); i += 2) {
      DataType type = call.argument(i + 1).type(context);
      if (type == null || !(call.argument(i) instanceof Selector.Literal(String name))) {
        return null;
      }
      fields.put(name, Field.optional(name, type));
    }
    return new RecordOf(Schema.of(List.copyOf(fields.values())));
  }
}
