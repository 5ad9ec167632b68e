package dev.runnel.records.path;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.runnel.records.jsonpath.Json;
import dev.runnel.records.schema.Struct;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code escapeJson} and {@code unescapeJson}: a record's values to JSON text, and back. */
final class JsonValues {
  private JsonValues() {}

  static String write(Object value, Operands operands) {
    return Json.text(node(value, operands));
  }

  private static JsonNode node(@Nullable Object value, Operands operands) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    return switch (value) {
      case null -> nodes.nullNode();
      case Boolean flag -> nodes.booleanNode(flag);
      case Double number when !Double.isFinite(number) -> nodes.textNode(number.toString());
      case Float number when !Float.isFinite(number) -> nodes.textNode(number.toString());
      case Number _, Temporal _ -> Json.parse(operands.text(value));
      case byte[] bytes -> nodes.textNode(Base64.getEncoder().encodeToString(bytes));
      case List<?> elements -> {
        ArrayNode array = nodes.arrayNode();
        elements.forEach(element -> array.add(node(element, operands)));
        yield array;
      }
      case Map<?, ?> entries -> {
        ObjectNode object = nodes.objectNode();
        entries.forEach((key, member) -> object.set(String.valueOf(key), node(member, operands)));
        yield object;
      }
      case Struct record -> {
        ObjectNode object = nodes.objectNode();
        for (int i = 0; i < record.values().length; i++) {
          object.set(record.schema().field(i).name(), node(record.values()[i], operands));
        }
        yield object;
      }
      default -> nodes.textNode(operands.text(value));
    };
  }

  /** Objects become records or maps. */
  static @Nullable Object read(String text, boolean asRecords) {
    return value(Json.parse(text), asRecords);
  }

  private static @Nullable Object value(JsonNode node, boolean asRecords) {
    return switch (node.getNodeType()) {
      case NULL, MISSING -> null;
      case BOOLEAN -> node.booleanValue();
      case NUMBER -> Operands.parseNumber(node.asText());
      case STRING, BINARY, POJO -> node.asText();
      case ARRAY -> {
        List<@Nullable Object> elements = new ArrayList<>(node.size());
        node.forEach(element -> elements.add(value(element, asRecords)));
        yield elements;
      }
      case OBJECT -> {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        node.forEachEntry((name, member) -> members.put(name, value(member, asRecords)));
        yield asRecords ? Records.of(members) : members;
      }
    };
  }
}
