package dev.runnel.engine.store;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * The line of JSON that starts a stored file: its format's version, some facts, and one named map.
 */
record Header(int version, Map<String, String> facts, String mapName, Map<String, String> map) {
  private static final JsonFactory JSON =
      JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

  void writeTo(OutputStream out) throws IOException {
    try (JsonGenerator json = JSON.createGenerator(out)) {
      json.writeStartObject();
      json.writeNumberField("version", version);
      writeFields(json, facts);
      json.writeObjectFieldStart(mapName);
      writeFields(json, map);
      json.writeEndObject();
      json.writeEndObject();
    }
    out.write('\n');
  }

  private static void writeFields(JsonGenerator json, Map<String, String> fields)
      throws IOException {
    for (Map.Entry<String, String> field : new TreeMap<>(fields).entrySet()) {
      json.writeStringField(field.getKey(), field.getValue());
    }
  }

  static Header read(Path file, int expectedVersion, String mapName) throws IOException {
    Map<String, String> facts = new HashMap<>();
    Map<String, String> map = new HashMap<>();
    try (JsonParser json = JSON.createParser(Files.newInputStream(file))) {
      if (json.nextToken() != JsonToken.START_OBJECT || !"version".equals(json.nextFieldName())) {
        throw new IOException("it is not one of Runnel's files");
      }
      if (json.nextIntValue(0) != expectedVersion) {
        throw new IOException("it has format " + json.getText() + ", which a newer Runnel wrote");
      }
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        if (json.nextToken() == JsonToken.START_OBJECT) {
          for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            map.put(key, json.nextTextValue());
          }
        } else {
          facts.put(name, json.getText());
        }
      }
    }
    return new Header(expectedVersion, facts, mapName, map);
  }
}
