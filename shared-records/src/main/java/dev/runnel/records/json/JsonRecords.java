package dev.runnel.records.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.runnel.records.Place;
import dev.runnel.records.infer.Shape;
import dev.runnel.records.io.ByteSource;
import dev.runnel.records.jsonpath.Json;
import dev.runnel.records.jsonpath.JsonPath;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.slice.Slice;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.RecordStream;
import dev.runnel.records.value.Conversions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON as records. The fields that are not {@code wanted} are checked, but may be left out.
 */
public final class JsonRecords {
  /** Below this size, setting the shortcut up costs more than it saves. */
  private static final int LEAST_FOR_SHORTCUT = 1024;

  private final JsonOptions options;
  private final JsonInput input;
  private final Conversions conversions;
  private final Map<String, JsonPath> paths;

  /** With {@code paths}, a record's fields are what they select from it, not its own members. */
  public JsonRecords(JsonOptions options, Conversions conversions, Map<String, JsonPath> paths) {
    this.options = options;
    this.input = new JsonInput(options);
    this.conversions = conversions;
    this.paths = paths;
  }

  public RecordStream read(ByteSource source, Schema schema, Predicate<String> wanted)
      throws IOException {
    return read(source, schema, new JsonValues(conversions, false), wanted);
  }

  /** Reads the whole source once to find its fields and their types, and then as records. */
  public RecordStream readInferring(ByteSource source, Predicate<String> wanted)
      throws IOException {
    JsonInput.Job survey =
        new JsonInput.Job(
            Schema.of(List.of()),
            _ -> selecting(new JsonInference(conversions.dates())),
            _ -> null);
    Schema schema;
    try (RecordStream shapes = input.open(source, survey)) {
      schema = Shape.of(shapes::next).schema();
    }
    if (schema.size() == 0) {
      schema =
          Schema.of(
              paths.keySet().stream().map(name -> Field.optional(name, Scalar.STRING)).toList());
    }
    return read(source, schema, new JsonValues(conversions, true), wanted);
  }

  private RecordStream read(
      ByteSource source, Schema schema, JsonValues values, Predicate<String> wanted)
      throws IOException {
    JsonRows rows = new JsonRows(schema, values, wanted);
    Function<Slice, @Nullable Batch> shortcut =
        paths.isEmpty() && source.size() >= LEAST_FOR_SHORTCUT
            ? new FlatObjects(schema, values, wanted, options.longestString())::read
            : _ -> null;
    return input.open(
        source,
        new JsonInput.Job(
            schema,
            expected -> selecting(new Rows(rows, new Batch(Place.Unit.LINE, expected))),
            shortcut));
  }

  private JsonInput.Collector selecting(JsonInput.Collector collector) {
    return paths.isEmpty() ? collector : new Selection(paths, collector);
  }

  private record Rows(JsonRows rows, Batch batch) implements JsonInput.Collector {
    @Override
    public void add(JsonParser record, long line) throws IOException {
      batch.add(rows.read(record), line);
    }

    @Override
    public Batch finish() {
      return batch;
    }
  }

  /** Hands on, in each record's place, an object of what the paths select from it. */
  private record Selection(Map<String, JsonPath> paths, JsonInput.Collector next)
      implements JsonInput.Collector {
    @Override
    public void add(JsonParser record, long line) throws IOException {
      JsonNode document = Json.tree(record);
      ObjectNode selected = JsonNodeFactory.instance.objectNode();
      for (Map.Entry<String, JsonPath> path : paths.entrySet()) {
        JsonNode value = path.getValue().read(document);
        selected.set(path.getKey(), value.isMissingNode() ? selected.nullNode() : value);
      }
      try (JsonParser tokens = selected.traverse()) {
        tokens.nextToken();
        next.add(tokens, line);
      }
    }

    @Override
    public Batch finish() {
      return next.finish();
    }
  }
}
