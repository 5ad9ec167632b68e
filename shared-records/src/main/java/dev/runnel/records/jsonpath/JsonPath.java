package dev.runnel.records.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import dev.runnel.records.BadDataException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A JSONPath in Jayway's dialect, compiled once and safe to share between threads. One made of
 * plain names and indexes is followed here; the rest are Jayway's to evaluate.
 */
public final class JsonPath {
  private static final Pattern PLAIN_STEP =
      Pattern.compile(
          "\\.([\\p{L}\\p{N}_-]++)|\\['([\\p{L}\\p{N}_. -]++)']|\\[\"([\\p{L}\\p{N}_. -]++)\"]"
              + "|\\[(\\d{1,9})]");

  /** One move down a document. */
  sealed interface Step {}

  record Name(String name) implements Step {}

  record Index(int index) implements Step {}

  private final String source;
  private final @Nullable List<Step> steps;
  private @Nullable GeneralPath general;

  private JsonPath(String source) {
    this.source = source;
    this.steps = plainSteps(source);
    this.general = steps == null ? new GeneralPath(source) : null;
  }

  /**
   * Compiles the path.
   *
   * @throws IllegalArgumentException if it is not valid
   */
  public static JsonPath compile(String source) {
    return new JsonPath(source.strip());
  }

  static boolean isPlain(String source) {
    return plainSteps(source) != null;
  }

  private static @Nullable List<Step> plainSteps(String source) {
    if (!source.startsWith("$")) {
      return null;
    }
    List<Step> steps = new ArrayList<>();
    Matcher step = PLAIN_STEP.matcher(source);
    for (int at = 1; at < source.length(); at = step.end()) {
      if (!step.region(at, source.length()).lookingAt()) {
        return null;
      }
      int group = 1;
      while (step.group(group) == null) {
        group++;
      }
      String text = step.group(group);
      steps.add(group == step.groupCount() ? new Index(Integer.parseInt(text)) : new Name(text));
    }
    return List.copyOf(steps);
  }

  /** Whether it selects one value. Any other path gives an array of its matches, perhaps empty. */
  public boolean isDefinite() {
    return steps != null || general().isDefinite();
  }

  /**
   * What the path selects: a missing node ({@link JsonNode#isMissingNode}) if it is not there.
   *
   * @throws BadDataException if a function or filter does not suit the document
   */
  public JsonNode read(JsonNode document) {
    return readFrom(0, document);
  }

  /** Follows the rest of the path from the value that its first {@code depth} steps lead to. */
  JsonNode readFrom(int depth, JsonNode value) {
    if (steps == null) {
      return general().read(value);
    }
    JsonNode node = value;
    for (int i = depth; i < steps.size(); i++) {
      node =
          switch (steps.get(i)) {
            case Name(String name) -> node.path(name);
            case Index(int index) -> node.path(index);
          };
    }
    return node;
  }

  /** What to throw for a document in which the path had to be. */
  public BadDataException notFound() {
    return new BadDataException(
        "path-not-found",
        "the document has no " + source + "; check the path, and that this is the data expected");
  }

  /** A copy of the document with each match replaced; empty if the path is not there. */
  public Optional<JsonNode> set(JsonNode document, JsonNode value) {
    return general().set(document, value);
  }

  /** A copy with the value appended to each matching array; empty if the path is not there. */
  public Optional<JsonNode> add(JsonNode document, JsonNode value) {
    return general().add(document, value);
  }

  /** A copy with the member put in each matching object; empty if the path is not there. */
  public Optional<JsonNode> put(JsonNode document, String name, JsonNode value) {
    return general().put(document, name, value);
  }

  /** A copy without the matches; empty if the path is not there. */
  public Optional<JsonNode> delete(JsonNode document) {
    return general().delete(document);
  }

  /** The names and indexes, if the path has nothing else. */
  Optional<List<Step>> steps() {
    return Optional.ofNullable(steps);
  }

  private GeneralPath general() {
    GeneralPath compiled = general;
    if (compiled == null) {
      compiled = new GeneralPath(source); // Threads may race to make this immutable value.
      general = compiled;
    }
    return compiled;
  }

  @Override
  public String toString() {
    return source;
  }
}
