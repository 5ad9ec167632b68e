package dev.runnel.records.jsonpath;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import dev.runnel.records.jsonpath.JsonPath.Index;
import dev.runnel.records.jsonpath.JsonPath.Name;
import dev.runnel.records.jsonpath.JsonPath.Step;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The elements of the array that a path selects, one at a time. Where the path is plain but for one
 * wildcard, as {@code $.orders} and {@code $.orders[*].customer} are, the array is never held.
 */
public final class JsonElements {
  private static final Pattern WILDCARD = Pattern.compile("(?<!\\.)(?:\\.?\\[\\*]|\\.\\*)");
  private static final JsonPath WHOLE = JsonPath.compile("$");

  /** Takes the elements. */
  @FunctionalInterface
  public interface Sink {
    void accept(JsonNode element) throws IOException;
  }

  private final JsonPath path;
  private final List<Step> toArray;
  private final JsonPath inElement;
  private final boolean streams;
  private final boolean wildcard;

  public JsonElements(JsonPath path) {
    this.path = path;
    String[] halves = WILDCARD.split(path.toString(), 2);
    wildcard = halves.length == 2;
    streams = JsonPath.isPlain(halves[0]) && (!wildcard || JsonPath.isPlain("$" + halves[1]));
    toArray = streams ? JsonPath.compile(halves[0]).steps().orElseThrow() : List.of();
    inElement = streams && wildcard ? JsonPath.compile("$" + halves[1]) : WHOLE;
  }

  /**
   * Reads the document that starts at the current token, all of it, and stops on its last token.
   *
   * @throws BadDataException if the path is not there or selects no array, perhaps after some
   *     elements were given
   */
  public void read(JsonParser parser, Sink sink) throws IOException {
    if (!streams) {
      give(path.read(Json.tree(parser)), sink);
    } else if (!descend(0, parser, sink)) {
      throw path.notFound();
    }
  }

  private boolean descend(int depth, JsonParser parser, Sink sink) throws IOException {
    JsonToken start = parser.currentToken();
    if (depth == toArray.size()) {
      arrive(parser, sink);
      return true;
    }
    boolean found = false;
    if (start == JsonToken.START_ARRAY && toArray.get(depth) instanceof Index(int wanted)) {
      for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
        found |= index == wanted && descend(depth + 1, parser, sink);
        parser.skipChildren();
      }
    } else if (start == JsonToken.START_OBJECT && toArray.get(depth) instanceof Name(var wanted)) {
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        if (found && name.equals(wanted)) {
          throw repeated(name).at(Place.line(parser.currentLocation().getLineNr()));
        }
        found |= name.equals(wanted) && descend(depth + 1, parser, sink);
        parser.skipChildren();
      }
    } else {
      parser.skipChildren();
    }
    return found;
  }

  private void arrive(JsonParser parser, Sink sink) throws IOException {
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        giveFrom(Json.tree(parser), sink);
      }
    } else if (wildcard) {
      for (JsonNode member : Json.tree(parser)) {
        giveFrom(member, sink);
      }
    } else {
      throw notAnArray();
    }
  }

  private void giveFrom(JsonNode element, Sink sink) throws IOException {
    JsonNode selected = inElement.read(element);
    if (!selected.isMissingNode()) {
      sink.accept(selected);
    }
  }

  private void give(JsonNode selected, Sink sink) throws IOException {
    if (!selected.isArray()) {
      throw selected.isMissingNode() ? path.notFound() : notAnArray();
    }
    for (JsonNode element : selected) {
      sink.accept(element);
    }
  }

  private BadDataException notAnArray() {
    return new BadDataException(
        "not-an-array",
        path
            + " does not select an array; select one, or end the path in .* for an object's values");
  }

  private static BadDataException repeated(String name) {
    return new BadDataException(
        "malformed-json",
        "the name " + BadDataException.quote(name) + " comes twice; keep only one of them");
  }
}
