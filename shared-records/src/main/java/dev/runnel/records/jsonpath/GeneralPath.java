package dev.runnel.records.jsonpath;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.InvalidPathException;
import com.jayway.jsonpath.PathNotFoundException;
import dev.runnel.records.BadDataException;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Any path, evaluated by Jayway. */
final class GeneralPath {
  private static final Configuration CONFIGURATION =
      Configuration.builder()
          .jsonProvider(PlainValues.INSTANCE)
          .mappingProvider(PlainValues.INSTANCE)
          .build();

  private final String source;
  private final com.jayway.jsonpath.JsonPath shared;

  GeneralPath(String source) {
    this.source = source;
    try {
      if (source.endsWith("[")) { // Jayway would read it as if the bracket were not there.
        throw new InvalidPathException("a bracket is not closed");
      }
      shared = com.jayway.jsonpath.JsonPath.compile(source);
    } catch (RuntimeException e) {
      throw new IllegalArgumentException(
          BadDataException.quote(source)
              + " is not a JSONPath: "
              + e.getMessage()
              + "; write one such as $.items[0].name or $['a b']",
          e);
    }
  }

  boolean isDefinite() {
    return shared.isDefinite();
  }

  JsonNode read(JsonNode document) {
    return evaluate(document, (path, root) -> path.read(root, CONFIGURATION))
        .orElse(MissingNode.getInstance());
  }

  Optional<JsonNode> set(JsonNode document, JsonNode value) {
    return evaluate(document, (path, root) -> path.set(root, PlainValues.of(value), CONFIGURATION));
  }

  Optional<JsonNode> add(JsonNode document, JsonNode value) {
    return evaluate(document, (path, root) -> path.add(root, PlainValues.of(value), CONFIGURATION));
  }

  Optional<JsonNode> put(JsonNode document, String name, JsonNode value) {
    return evaluate(
        document, (path, root) -> path.put(root, name, PlainValues.of(value), CONFIGURATION));
  }

  Optional<JsonNode> delete(JsonNode document) {
    return evaluate(document, (path, root) -> path.delete(root, CONFIGURATION));
  }

  private Optional<JsonNode> evaluate(
      JsonNode document, BiFunction<com.jayway.jsonpath.JsonPath, Object, @Nullable Object> work) {
    Object root = PlainValues.of(document);
    if (root == null) {
      return Optional.empty();
    }
    try {
      return Optional.of(PlainValues.tree(work.apply(unshared(), root)));
    } catch (PathNotFoundException _) {
      return Optional.empty();
    } catch (RuntimeException e) {
      // Jayway reports a value of the wrong kind with whatever exception it runs into.
      throw new BadDataException(
          "path-failed",
          source + " does not suit this document: " + e.getMessage() + "; check the path",
          e);
    }
  }

  /** Jayway keeps a function's arguments in the compiled path, where threads would mix them up. */
  private com.jayway.jsonpath.JsonPath unshared() {
    return source.endsWith(")") ? com.jayway.jsonpath.JsonPath.compile(source) : shared;
  }
}
