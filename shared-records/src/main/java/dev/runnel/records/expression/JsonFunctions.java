package dev.runnel.records.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Call.Argument;
import dev.runnel.records.jsonpath.Json;
import dev.runnel.records.jsonpath.JsonPath;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The functions that read and change JSON text. */
final class JsonFunctions {
  static final List<Signature> SIGNATURES =
      Signature.all(
          "jsonPath(path)",
          "jsonPathDelete(path)",
          "jsonPathAdd(path, value)",
          "jsonPathSet(path, value)",
          "jsonPathPut(path, key, value)");

  private JsonFunctions() {}

  static Node compile(Call call) {
    return Bodies.compile(call);
  }

  /** Whether the text is one JSON object or array. */
  static boolean isJson(String text) {
    String trimmed = text.trim();
    return (trimmed.startsWith("{") || trimmed.startsWith("[")) && Bodies.parses(trimmed);
  }

  /** Apart from the signatures, so that only expressions that use JSON load Jackson. */
  private static final class Bodies {
    @FunctionalInterface
    private interface Edit {
      Optional<JsonNode> apply(JsonPath path, JsonNode document, Variables variables);
    }

    static Node compile(Call call) {
      Argument<JsonPath> path = call.prepared(0, JsonPath::compile);
      Node value = call.arguments().getLast();
      Node key = call.argumentOr(1, "");
      return switch (call.name()) {
        case "jsonPath" -> variables -> text(path.get(variables).read(document(call, variables)));
        case "jsonPathDelete" -> edit(call, path, (at, document, _) -> at.delete(document));
        case "jsonPathAdd" ->
            edit(call, path, (at, document, v) -> at.add(document, node(value.evaluate(v))));
        case "jsonPathSet" ->
            edit(call, path, (at, document, v) -> at.set(document, node(value.evaluate(v))));
        case "jsonPathPut" ->
            edit(
                call,
                path,
                (at, document, v) -> at.put(document, key.textOrEmpty(v), node(value.text(v))));
        default -> throw call.unknown();
      };
    }

    static boolean parses(String text) {
      try {
        Json.parse(text);
        return true;
      } catch (BadDataException _) {
        return false;
      }
    }

    private static Node edit(Call call, Argument<JsonPath> path, Edit edit) {
      return variables -> {
        JsonNode document = document(call, variables);
        return Limits.checked(
            Json.text(edit.apply(path.get(variables), document, variables).orElse(document)));
      };
    }

    private static JsonNode document(Call call, Variables variables) {
      String text = call.subject().textOrEmpty(variables);
      if (text.isEmpty()) {
        throw new BadDataException(
            "bad-argument", call.name() + " has no JSON to work on; test it with isJson first");
      }
      return Json.parse(text);
    }

    /** An array of one stands for its element, since that is what most filters give. */
    private static String text(JsonNode found) {
      JsonNode node = found.isArray() && found.size() == 1 ? found.get(0) : found;
      if (node.isNull() || node.isMissingNode()) {
        return "";
      }
      return node.isContainerNode() ? Json.text(node) : node.asText();
    }

    private static JsonNode node(@Nullable Object value) {
      JsonNodeFactory nodes = JsonNodeFactory.instance;
      return switch (value) {
        case null -> nodes.nullNode();
        case Boolean flag -> nodes.booleanNode(flag);
        case Number number when Numbers.isFinite(number) -> Json.parse(number.toString());
        default -> nodes.textNode(value.toString());
      };
    }
  }
}
