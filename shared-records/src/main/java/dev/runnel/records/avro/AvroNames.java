package dev.runnel.records.avro;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.runnel.records.jsonpath.Json;
import java.util.HashSet;
import java.util.Set;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/** The names that Avro's Java library accepts: letters of any script, digits and underscores. */
final class AvroNames {
  /** The property of a field that holds its true name, where Avro does not allow that name. */
  static final String ORIGINAL = "originalName";

  private AvroNames() {}

  static boolean isLegal(String name) {
    return !name.isEmpty() && NameValidator.UTF_VALIDATOR.validate(name).isOK();
  }

  /** Whether the names of all fields, at any depth, are legal. */
  static boolean areLegal(Schema schema) {
    return (schema.getType() != Schema.Type.RECORD
            || schema.getFields().stream().allMatch(field -> isLegal(field.name())))
        && SchemaLimits.children(schema).stream().allMatch(AvroNames::areLegal);
  }

  /** The schema's JSON with legal names for its fields, which keep their own as a property. */
  static String legalised(String schema) {
    JsonNode tree = Json.parse(schema);
    legalise(tree);
    return Json.text(tree);
  }

  private static void legalise(JsonNode type) {
    if (type.isArray()) {
      type.forEach(AvroNames::legalise);
    } else if (type.isObject()) {
      legalise(type.path("items"));
      legalise(type.path("values"));
      Set<String> taken = new HashSet<>();
      type.path("fields").forEach(field -> taken.add(field.path("name").asText()));
      for (JsonNode field : type.path("fields")) {
        String name = field.path("name").asText();
        if (!isLegal(name) && field instanceof ObjectNode renamed) {
          renamed.put("name", unique(legal(name), taken)).put(ORIGINAL, name);
        }
        legalise(field.path("type"));
      }
    }
  }

  static String legal(String name) {
    StringBuilder legal = new StringBuilder();
    name.chars().forEach(c -> legal.append(Character.isLetterOrDigit(c) ? (char) c : '_'));
    return isLegal(legal.toString()) ? legal.toString() : "_" + legal;
  }

  /** The name, numbered if it is taken. It is taken afterwards. */
  static String unique(String name, Set<String> taken) {
    String candidate = name;
    for (int number = 2; !taken.add(candidate); number++) {
      candidate = name + "_" + number;
    }
    return candidate;
  }
}
