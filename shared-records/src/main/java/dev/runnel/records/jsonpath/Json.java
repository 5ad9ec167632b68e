package dev.runnel.records.jsonpath;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The one set-up of Jackson: strict JSON, stated limits, and numbers that keep their spelling.
 *
 * <p>Write a tree with {@link #text}, since a node's own {@code toString} starts Jackson's data
 * binding.
 */
public final class Json {
  public static final int DEEPEST_NESTING = 1000;
  public static final int LONGEST_NUMBER = 1000;
  public static final int LONGEST_NAME = 50_000;
  public static final int LONGEST_STRING = 20 << 20;

  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final JsonFactory FACTORY = factory(LONGEST_STRING);

  /** Where Jackson's messages speak of its own options and sources. */
  private static final Pattern INTERNALS =
      Pattern.compile(
          "(?s): enable `.*| \\((?:for \\w+ starting|start marker|not recognized as one) .*"
              + "|, from `[^`]*`| \\(consider enabling .*");

  /** Work on a parser. */
  @FunctionalInterface
  public interface Reading<T> {
    T from(JsonParser parser) throws IOException;
  }

  private Json() {}

  /** Its parsers skip a byte-order mark in bytes. Its generators leave their stream open. */
  public static JsonFactory factory() {
    return FACTORY;
  }

  /** Like {@link #factory()}, with another limit on the characters of one string. */
  public static JsonFactory factory(int longestString) {
    return JsonFactory.builder()
        .streamReadConstraints(
            StreamReadConstraints.builder()
                .maxNestingDepth(DEEPEST_NESTING)
                .maxNumberLength(LONGEST_NUMBER)
                .maxNameLength(LONGEST_NAME)
                .maxStringLength(longestString)
                .build())
        .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
        .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
        .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
        .build();
  }

  /**
   * Does the work and closes the parser.
   *
   * @throws BadDataException if the JSON is malformed or past a limit
   * @throws IOException only if the stream beneath fails
   */
  public static <T> T read(JsonParser parser, Reading<T> work) throws IOException {
    try (parser) {
      try {
        return work.from(parser);
      } catch (JsonProcessingException | CharConversionException e) {
        throw malformed(e, parser, 0);
      }
    }
  }

  /**
   * Parses text that holds exactly one document.
   *
   * @throws BadDataException if it does not
   */
  public static JsonNode parse(String text) {
    try {
      return read(
          FACTORY.createParser(text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text),
          Json::onlyDocument);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads the whole of a new parser's input, which must be one document. */
  public static JsonNode onlyDocument(JsonParser parser) throws IOException {
    start(parser);
    JsonNode document = tree(parser);
    if (parser.nextToken() != null) {
      throw new BadDataException(
              "malformed-json", "more follows the JSON document; send one document at a time")
          .at(Place.line(parser.currentTokenLocation().getLineNr()));
    }
    return document;
  }

  /**
   * Moves a new parser to its first token.
   *
   * @throws BadDataException if the input is empty or blank
   */
  public static void start(JsonParser parser) throws IOException {
    if (parser.nextToken() == null) {
      throw noDocument();
    }
  }

  /**
   * Reads the value that starts at the current token, and stops on its last token. A number's
   * {@code asText} is as it was written. Of repeated names, the last counts.
   *
   * @throws BadDataException if it would fill more than a quarter of the heap
   */
  public static JsonNode tree(JsonParser parser) throws IOException {
    return new TreeBuilder(parser).value();
  }

  /** The tree as compact JSON. */
  public static String text(JsonNode node) {
    StringWriter text = new StringWriter();
    try (JsonGenerator generator = FACTORY.createGenerator(text)) {
      write(node, generator);
    } catch (IOException e) {
      throw tooLarge(String.valueOf(e.getMessage()), e);
    }
    return text.toString();
  }

  public static void write(JsonNode node, JsonGenerator generator) throws IOException {
    switch (node.getNodeType()) {
      case OBJECT -> {
        generator.writeStartObject();
        for (Map.Entry<String, JsonNode> member : node.properties()) {
          generator.writeFieldName(member.getKey());
          write(member.getValue(), generator);
        }
        generator.writeEndObject();
      }
      case ARRAY -> {
        generator.writeStartArray();
        for (JsonNode element : node) {
          write(element, generator);
        }
        generator.writeEndArray();
      }
      case NUMBER -> generator.writeNumber(node.asText());
      case BOOLEAN -> generator.writeBoolean(node.booleanValue());
      case NULL, MISSING -> generator.writeNull();
      case STRING, BINARY, POJO -> generator.writeString(node.asText());
    }
  }

  /** What to throw for input that is empty or blank. */
  public static BadDataException noDocument() {
    return new BadDataException(
        "malformed-json", "there is no JSON document; check the step that gave empty content");
  }

  /**
   * Turns a parser's complaint into bad data.
   *
   * @param linesBefore how many lines of the input come before the part that the parser was given
   */
  public static BadDataException malformed(
      IOException complaint, JsonParser parser, long linesBefore) {
    JsonLocation where = parser.currentLocation();
    String message = String.valueOf(complaint.getMessage());
    if (complaint instanceof JsonProcessingException located) {
      message = located.getOriginalMessage();
      where = located.getLocation() == null ? where : located.getLocation();
    }
    return explained(complaint, message, where.getColumnNr())
        .at(Place.line(linesBefore + Math.max(1, where.getLineNr())));
  }

  private static BadDataException explained(IOException complaint, String message, int column) {
    if (complaint instanceof StreamConstraintsException) {
      return tooLarge(message, complaint);
    }
    if (complaint instanceof CharConversionException || message.startsWith("Invalid UTF-8")) {
      return new BadDataException(
          "wrong-character-set",
          "the JSON is not UTF-8 near column " + column + "; convert its character set first",
          complaint);
    }
    return new BadDataException(
        "malformed-json",
        complaint instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")
            ? "the JSON ends in the middle of a value; check whether it was cut short"
            : "the JSON is malformed near column "
                + column
                + ": "
                + INTERNALS.matcher(message).replaceAll("")
                + "; correct it at its source",
        complaint);
  }

  private static BadDataException tooLarge(String message, IOException complaint) {
    return new BadDataException(
        "too-large",
        "the JSON is past a limit: "
            + INTERNALS.matcher(message).replaceAll("")
            + "; send smaller values",
        complaint);
  }
}
