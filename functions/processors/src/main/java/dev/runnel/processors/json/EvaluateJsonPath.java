package dev.runnel.processors.json;

import static dev.runnel.api.Relationship.FAILURE;
import static dev.runnel.api.spec.Option.option;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Log;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.DynamicProperties;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import dev.runnel.records.BadDataException;
import dev.runnel.records.jsonpath.Json;
import dev.runnel.records.jsonpath.JsonPath;
import dev.runnel.records.jsonpath.JsonPaths;
import java.io.IOException;
import java.util.List;

/** Copies values from JSON content into attributes, or makes one of them the content. */
public final class EvaluateJsonPath implements Processor {
  private enum Destination {
    CONTENT,
    ATTRIBUTE
  }

  private enum ReturnType {
    BY_DESTINATION,
    JSON,
    SCALAR
  }

  private enum NotFound {
    IGNORE,
    WARN,
    SKIP,
    FAIL
  }

  private static final Relationship MATCHED =
      Relationship.of("matched", "The paths were evaluated.");
  private static final Relationship UNMATCHED =
      Relationship.of("unmatched", "The path that was to give the content is not in the document.");

  private static final Property<Destination> DESTINATION =
      Property.choice(
              "Destination",
              option("flowfile-content", Destination.CONTENT),
              option("flowfile-attribute", Destination.ATTRIBUTE))
          .describedAs("Where the values go. The content can take only one path.")
          .withDefault("flowfile-content");

  private static final Property<ReturnType> RETURN_TYPE =
      Property.choice(
              "Return Type",
              option("auto-detect", ReturnType.BY_DESTINATION),
              option("json", ReturnType.JSON),
              option("scalar", ReturnType.SCALAR))
          .describedAs(
              "With scalar, selecting an object or array is a failure."
                  + " auto-detect means scalar for attributes and json for content.")
          .withDefault("auto-detect");

  private static final Property<NotFound> NOT_FOUND =
      Property.choice(
              "Path Not Found Behavior",
              option("ignore", NotFound.IGNORE),
              option("warn", NotFound.WARN),
              option("skip", NotFound.SKIP),
              option("fail", NotFound.FAIL))
          .describedAs(
              "For a path that is not in the document: ignore sets the attribute to empty text,"
                  + " warn also logs it, skip leaves the attribute alone, and fail takes failure.")
          .withDefault("ignore");

  private static final DynamicProperties<JsonPath> PATHS =
      DynamicProperties.like(
              Property.of("attribute name", "JSONPath", JsonPath::compile)
                  .describedAs("The path whose value fills the attribute."))
          .atLeastOne();

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("EvaluateJsonPath")
          .summary("Copies values from JSON content into attributes, or makes one the content.")
          .properties(
              DESTINATION,
              RETURN_TYPE,
              NOT_FOUND,
              JsonContent.NULL_TEXT,
              JsonContent.LONGEST_STRING,
              PATHS)
          .relationships(MATCHED, UNMATCHED, FAILURE)
          .writes("filename", "Numbered, as in a-2.json, if the input held several documents.")
          .example(
              """
              Destination: flowfile-attribute
              Path Not Found Behavior: fail
              city: $.basic.location
              """)
          .build(EvaluateJsonPath::new);

  /** What the paths select in the first document, and whether another follows it. */
  @SuppressWarnings("ArrayRecordComponent") // It never leaves the call that made it.
  private record Found(JsonNode[] values, boolean hasMore) {}

  private final Destination destination;
  private final boolean scalarsOnly;
  private final NotFound notFound;
  private final List<String> names;
  private final List<JsonPath> paths;
  private final JsonPaths together;
  private final JsonContent json;
  private final Log log;

  private EvaluateJsonPath(Config config) {
    destination = config.get(DESTINATION);
    names = config.names(PATHS);
    if (destination == Destination.CONTENT && names.size() > 1) {
      throw new ConfigException(
          names.get(1),
          "the content can take only one path; set \"Destination\" to flowfile-attribute");
    }
    ReturnType type = config.get(RETURN_TYPE);
    scalarsOnly =
        type == ReturnType.SCALAR
            || (type == ReturnType.BY_DESTINATION && destination == Destination.ATTRIBUTE);
    notFound = config.get(NOT_FOUND);
    paths = List.copyOf(config.get(PATHS).values());
    together = new JsonPaths(paths);
    json = new JsonContent(config);
    log = config.host().log();
  }

  @Override
  public void process(FlowFile input, Output output) throws IOException {
    Found found = json.read(input.content(), this::find);
    if (found.hasMore()) {
      Documents.forEach(input, json, document -> processOneOfSeveral(document, output));
    } else {
      send(input, found.values(), output);
    }
  }

  private Found find(JsonParser parser) throws IOException {
    Json.start(parser);
    boolean isNull = parser.hasToken(JsonToken.VALUE_NULL);
    Found found = new Found(together.read(parser), parser.nextToken() != null);
    if (isNull && !found.hasMore()) {
      throw new BadDataException(
          "malformed-json", "the whole document is null; check the step that gave it");
    }
    return found;
  }

  private void processOneOfSeveral(FlowFile document, Output output) throws IOException {
    try {
      send(document, json.read(document.content(), this::find).values(), output);
    } catch (BadDataException fault) {
      output.reject(FAILURE, document, fault);
    }
  }

  private void send(FlowFile document, JsonNode[] values, Output output) throws IOException {
    if (destination == Destination.ATTRIBUTE) {
      output.send(MATCHED, document.withAttributes(filled(document.attributes(), values)));
    } else if (values[0].isMissingNode()) {
      reportMissing(0);
      output.send(UNMATCHED, document);
    } else {
      output.send(MATCHED, document.withContent(Content.of(text(0, values[0]))));
    }
  }

  private Attributes filled(Attributes attributes, JsonNode[] values) {
    Attributes.Builder filled = attributes.toBuilder();
    for (int i = 0; i < values.length; i++) {
      if (!values[i].isMissingNode()) {
        filled.put(names.get(i), text(i, values[i]));
      } else if (notFound != NotFound.SKIP) {
        reportMissing(i);
        filled.put(names.get(i), "");
      }
    }
    return filled.build();
  }

  private void reportMissing(int path) {
    if (notFound == NotFound.FAIL) {
      throw paths.get(path).notFound().inField(names.get(path));
    }
    if (notFound == NotFound.WARN) {
      log.warn(paths.get(path).notFound().inField(names.get(path)).getMessage());
    }
  }

  private String text(int path, JsonNode value) {
    if (scalarsOnly && value.isContainerNode()) {
      throw new BadDataException(
              "not-scalar",
              paths.get(path)
                  + " selects an object or array;"
                  + " select one value inside it, or set \"Return Type\" to json")
          .inField(names.get(path));
    }
    return json.text(value);
  }
}
