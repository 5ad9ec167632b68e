package dev.runnel.records.avro;

import dev.runnel.records.BadDataException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.avro.Schema;

/** Refuses schemas that do not unfold into a tree of modest size, as our types must. */
final class SchemaLimits {
  private static final int DEEPEST = 200;
  private static final int MOST_TYPES = 100_000;

  private final Deque<String> enclosing = new ArrayDeque<>();
  private int types;

  private SchemaLimits() {}

  static void check(Schema schema) {
    new SchemaLimits().visit(schema, 0);
  }

  static List<Schema> children(Schema schema) {
    return switch (schema.getType()) {
      case RECORD -> schema.getFields().stream().map(Schema.Field::schema).toList();
      case UNION -> schema.getTypes();
      case ARRAY -> List.of(schema.getElementType());
      case MAP -> List.of(schema.getValueType());
      default -> List.of();
    };
  }

  private void visit(Schema schema, int depth) {
    if (depth > DEEPEST || ++types > MOST_TYPES) {
      throw new BadDataException(
          "too-large",
          "the schema has over " + DEEPEST + " levels or " + MOST_TYPES + " types; simplify it");
    }
    boolean isRecord = schema.getType() == Schema.Type.RECORD;
    if (isRecord && enclosing.contains(schema.getFullName())) {
      throw new BadDataException(
          "recursive-schema",
          "the record \""
              + schema.getFullName()
              + "\" contains itself, which is not supported; spell out as many levels as the data"
              + " has");
    }
    enclosing.push(isRecord ? schema.getFullName() : "");
    children(schema).forEach(child -> visit(child, depth + 1));
    enclosing.pop();
  }
}
