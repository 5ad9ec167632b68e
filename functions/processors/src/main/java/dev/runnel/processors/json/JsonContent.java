package dev.runnel.processors.json;

import static dev.runnel.api.spec.Option.option;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.JsonNode;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.DataSize;
import dev.runnel.api.spec.Property;
import dev.runnel.records.BadDataException;
import dev.runnel.records.jsonpath.Json;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;

/** How the JSON steps read content, and how they spell what they take from it. */
final class JsonContent {
  static final Property<String> NULL_TEXT =
      Property.choice(
              "Null Value Representation",
              option("empty string", ""),
              option("the string 'null'", "null"))
          .describedAs("The text that a JSON null becomes.")
          .withDefault("empty string");

  static final Property<DataSize> LONGEST_STRING =
      Property.size("Max String Length")
          .alsoNamed("max-string-length")
          .describedAs("The longest string that is read; a longer one fails the FlowFile.")
          .withDefault("20 MB");

  private final JsonFactory factory;
  private final String nullText;

  JsonContent(Config config) {
    factory = Json.factory(Math.clamp(config.get(LONGEST_STRING).bytes(), 0, Integer.MAX_VALUE));
    nullText = config.get(NULL_TEXT);
  }

  /** Does the work on a new parser. Malformed JSON is a {@link BadDataException}. */
  <T> T read(Content content, Json.Reading<T> work) throws IOException {
    try {
      if (content.size() <= Content.MEMORY_LIMIT) {
        return Json.read(factory.createParser(content.bytes()), work);
      }
      try (InputStream in = content.open()) {
        return Json.read(factory.createParser(in), work);
      }
    } catch (CharConversionException e) {
      throw new BadDataException(
          "malformed-json", "the content is not JSON text; check the step that gave it", e);
    }
  }

  /** A string without its quotes, and anything else as compact JSON. */
  String text(JsonNode value) {
    return value.isNull() ? nullText : value.isContainerNode() ? Json.text(value) : value.asText();
  }
}
