package dev.runnel.processors.attribute;

import static dev.runnel.api.spec.Option.option;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import dev.runnel.records.BadDataException;
import dev.runnel.records.jsonpath.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes attributes as a JSON object. */
public final class AttributesToJSON implements Processor {
  private static final String JSON_ATTRIBUTE = "JSONAttributes";
  private static final Set<String> CORE =
      Set.of(
          Attributes.PATH,
          Attributes.FILENAME,
          Attributes.UUID,
          Attributes.MIME_TYPE,
          "absolute.path",
          "priority",
          "discard.reason",
          "alternate.identifier");

  static final Relationship SUCCESS = Relationship.of("success", "The FlowFile with its JSON.");

  static final Property<Optional<List<String>>> NAMES =
      NameList.property("Attributes List")
          .describedAs("The attributes to write. With no list and no regular expression, all.")
          .optional();

  static final Property<Optional<Pattern>> PATTERN =
      Property.regex("Attributes Regular Expression")
          .alsoNamed("attributes-to-json-regex")
          .describedAs("Matches the whole names of more attributes to write.")
          .withEnvironment()
          .optional();

  static final Property<Boolean> TO_CONTENT =
      Property.choice(
              "Destination", option("flowfile-attribute", false), option("flowfile-content", true))
          .describedAs("Whether the JSON goes to the attribute JSONAttributes, or is the content.")
          .withDefault("flowfile-attribute");

  static final Property<Boolean> WITH_CORE =
      Property.flag("Include Core Attributes")
          .describedAs(
              "Whether all attributes include uuid, filename, path, mime.type and their kin.")
          .withDefault("true");

  static final Property<Boolean> NULLS =
      Property.flag("Null Value")
          .describedAs("Whether a listed attribute that is missing is null, or else empty text.")
          .withDefault("false");

  static final Property<Boolean> NESTS =
      Property.choice("JSON Handling Strategy", option("Escaped", false), option("Nested", true))
          .alsoNamed("json-handling-strategy")
          .describedAs("Whether a value in braces or brackets is text, or is written as JSON.")
          .withDefault("Escaped");

  static final Property<Boolean> PRETTY =
      Property.flag("Pretty Print").describedAs("Whether to indent.").withDefault("false");

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("AttributesToJSON")
          .summary("Writes attributes as a JSON object.")
          .properties(NAMES, PATTERN, TO_CONTENT, WITH_CORE, NULLS, NESTS, PRETTY)
          .relationships(SUCCESS, Relationship.FAILURE)
          // True only of one Destination, but SQL that passes through must not escape binding.
          .forwardsContentTo(SUCCESS)
          .writes(JSON_ATTRIBUTE, "The JSON, unless it is the content.")
          .writes(Attributes.MIME_TYPE, "application/json, if the JSON is the content.")
          .example(
              """
              Attributes List: city, temperature
              Destination: flowfile-content
              """)
          .build(AttributesToJSON::new);

  private final List<String> listed;
  private final Optional<Pattern> pattern;
  private final boolean toContent;
  private final boolean withCore;
  private final boolean nulls;
  private final boolean nests;
  private final boolean pretty;

  private AttributesToJSON(Config config) {
    listed = config.get(NAMES).orElse(List.of());
    pattern = config.get(PATTERN);
    toContent = config.get(TO_CONTENT);
    withCore = config.get(WITH_CORE);
    nulls = config.get(NULLS);
    nests = config.get(NESTS);
    pretty = config.get(PRETTY);
  }

  @Override
  public void process(FlowFile input, Output output) throws IOException {
    String json = json(input.attributes());
    output.send(
        SUCCESS,
        toContent
            ? new FlowFile(
                input.attributes().with(Attributes.MIME_TYPE, "application/json"), Content.of(json))
            : input.withAttribute(JSON_ATTRIBUTE, json));
  }

  private String json(Attributes attributes) throws IOException {
    StringWriter text = new StringWriter(256);
    try (JsonGenerator json = Json.factory().createGenerator(text)) {
      if (pretty) {
        json.useDefaultPrettyPrinter();
      }
      json.writeStartObject();
      for (String name : chosen(attributes)) {
        json.writeFieldName(name);
        writeValue(name, attributes.get(name), json);
      }
      json.writeEndObject();
    }
    return text.toString();
  }

  private Collection<String> chosen(Attributes attributes) {
    if (!listed.isEmpty() && pattern.isEmpty()) {
      return listed;
    }
    Set<String> names = new LinkedHashSet<>(listed);
    for (String name : attributes.names()) {
      if (pattern.isPresent()
          ? pattern.get().matcher(name).matches()
          : withCore || !CORE.contains(name)) {
        names.add(name);
      }
    }
    return names;
  }

  private void writeValue(String name, @Nullable String value, JsonGenerator json)
      throws IOException {
    if (value == null && nulls) {
      json.writeNull();
    } else if (value != null && nests && looksLikeJson(value.strip())) {
      try {
        Json.write(Json.parse(value), json);
      } catch (BadDataException fault) {
        throw fault.inField(name);
      }
    } else {
      json.writeString(value == null ? "" : value);
    }
  }

  private static boolean looksLikeJson(String value) {
    return (value.startsWith("{") && value.endsWith("}"))
        || (value.startsWith("[") && value.endsWith("]"));
  }
}
