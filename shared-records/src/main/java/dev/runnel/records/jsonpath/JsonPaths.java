package dev.runnel.records.jsonpath;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.runnel.records.jsonpath.JsonPath.Index;
import dev.runnel.records.jsonpath.JsonPath.Name;
import dev.runnel.records.jsonpath.JsonPath.Step;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Several paths, answered together in one pass over a document. If all are plain names and indexes,
 * only the values that they select are built.
 */
public final class JsonPaths {
  /** A place that some of the paths go through. */
  private static final class Fork {
    final Map<String, Fork> members = new HashMap<>();
    final Map<Integer, Fork> elements = new HashMap<>();
    final int depth;
    int[] paths = {};
    boolean needsTree;

    Fork(int depth) {
      this.depth = depth;
    }

    Fork toward(Step step) {
      return switch (step) {
        case Name(String name) -> members.computeIfAbsent(name, _ -> new Fork(depth + 1));
        case Index(int index) -> elements.computeIfAbsent(index, _ -> new Fork(depth + 1));
      };
    }

    void add(int path) {
      paths = Arrays.copyOf(paths, paths.length + 1);
      paths[paths.length - 1] = path;
    }
  }

  private final JsonPath[] paths;
  private final Fork root = new Fork(0);

  public JsonPaths(List<JsonPath> paths) {
    this.paths = paths.toArray(JsonPath[]::new);
    for (int i = 0; i < paths.size(); i++) {
      Fork fork = root;
      fork.add(i);
      for (Step step : paths.get(i).steps().orElse(List.of())) {
        fork = fork.toward(step);
        fork.add(i);
      }
      fork.needsTree = true;
    }
  }

  /**
   * Reads the document that starts at the current token, all of it, and stops on its last token.
   *
   * @return for each path in order, what {@link JsonPath#read} gives
   */
  public JsonNode[] read(JsonParser parser) throws IOException {
    JsonNode[] found = new JsonNode[paths.length];
    visit(root, parser, found);
    return found;
  }

  private void visit(Fork fork, JsonParser parser, JsonNode[] found) throws IOException {
    if (fork.needsTree) {
      answer(fork, Json.tree(parser), found);
      return;
    }
    // A name may come twice, and then nothing from its first value counts.
    for (int path : fork.paths) {
      found[path] = MissingNode.getInstance();
    }
    JsonToken start = parser.currentToken();
    if (start == JsonToken.START_OBJECT) {
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        visitOrSkip(fork.members.get(name), parser, found);
      }
    } else if (start == JsonToken.START_ARRAY) {
      for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
        visitOrSkip(fork.elements.get(index), parser, found);
      }
    }
  }

  private void visitOrSkip(@Nullable Fork fork, JsonParser parser, JsonNode[] found)
      throws IOException {
    if (fork == null) {
      parser.skipChildren();
    } else {
      visit(fork, parser, found);
    }
  }

  private void answer(Fork fork, JsonNode value, JsonNode[] found) {
    for (int path : fork.paths) {
      found[path] = paths[path].readFrom(fork.depth, value);
    }
  }
}
