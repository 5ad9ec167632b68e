package dev.runnel.records.jsonpath;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import java.io.IOException;

/** Builds one tree, and gives up before it can exhaust the heap. */
final class TreeBuilder {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final int BYTES_PER_VALUE = 120;
  private static final int ALWAYS_FITS = 1 << 20;

  private final JsonParser parser;
  private long weight;
  private long budget = ALWAYS_FITS;

  TreeBuilder(JsonParser parser) {
    this.parser = parser;
  }

  JsonNode value() throws IOException {
    weigh(BYTES_PER_VALUE);
    return switch (parser.currentToken()) {
      case START_OBJECT -> object();
      case START_ARRAY -> array();
      case VALUE_STRING -> string();
      case VALUE_NUMBER_INT -> integer();
      case VALUE_NUMBER_FLOAT -> decimal();
      case VALUE_TRUE -> NODES.booleanNode(true);
      case VALUE_FALSE -> NODES.booleanNode(false);
      case VALUE_NULL -> NODES.nullNode();
      default -> throw new IllegalStateException("no value starts at " + parser.currentToken());
    };
  }

  private JsonNode object() throws IOException {
    ObjectNode object = NODES.objectNode();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      object.set(name, value());
    }
    return object;
  }

  private JsonNode array() throws IOException {
    ArrayNode array = NODES.arrayNode();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      array.add(value());
    }
    return array;
  }

  private JsonNode string() throws IOException {
    String text = parser.getText();
    weigh(text.length());
    return NODES.textNode(text);
  }

  private JsonNode integer() throws IOException {
    return switch (parser.getNumberType()) {
      case INT ->
          parser.getIntValue() == 0 && parser.getTextLength() > 1
              ? decimal() // No integer can hold the sign of -0.
              : NODES.numberNode(parser.getIntValue());
      case LONG -> NODES.numberNode(parser.getLongValue());
      default -> NODES.numberNode(parser.getBigIntegerValue());
    };
  }

  private JsonNode decimal() throws IOException {
    try {
      return new SpelledDecimal(parser.getText());
    } catch (NumberFormatException _) {
      throw tooLarge(
          "the exponent of " + BadDataException.quote(parser.getText()) + " is out of range",
          "send it as a string");
    }
  }

  private void weigh(int bytes) {
    weight += bytes;
    if (weight > budget) {
      budget = Runtime.getRuntime().maxMemory() / 4;
      if (weight > budget) {
        throw tooLarge(
            "one JSON value needs over " + (budget >> 20) + " MB, a quarter of the heap",
            "split it first, or give the process more memory");
      }
    }
  }

  private BadDataException tooLarge(String problem, String advice) {
    return new BadDataException("too-large", problem + "; " + advice)
        .at(Place.line(parser.currentLocation().getLineNr()));
  }
}
