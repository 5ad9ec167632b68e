package dev.runnel.processors.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.content.Content;
import dev.runnel.records.BadDataException;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;

/** Cuts content that holds several JSON documents into a FlowFile for each. */
final class Documents {
  private static final int BYTES_PER_BOUNDS = 2 * Long.BYTES;

  /** Takes the documents. */
  @FunctionalInterface
  interface Sink {
    void accept(FlowFile document) throws IOException;
  }

  private Documents() {}

  /** Gives each document, byte for byte, once all of them are known to be well formed. */
  static void forEach(FlowFile input, JsonContent json, Sink sink) throws IOException {
    // The bounds are content too, so that any number of them fits.
    Content bounds = Content.write(out -> json.read(input.content(), in -> measure(in, out)));
    String filename = Objects.requireNonNullElse(input.attribute(Attributes.FILENAME), "");
    try (DataInputStream next = new DataInputStream(new BufferedInputStream(bounds.open()));
        InputStream in = new BufferedInputStream(input.content().open())) {
      for (long number = 1; number <= bounds.size() / BYTES_PER_BOUNDS; number++) {
        in.skipNBytes(next.readLong());
        sink.accept(
            input
                .child(take(in, next.readLong()))
                .withAttribute(Attributes.FILENAME, numbered(filename, number)));
      }
    }
  }

  /** Writes the gap before each document and its length. Returns where the last one ends. */
  private static long measure(JsonParser parser, OutputStream bounds) throws IOException {
    DataOutputStream out = new DataOutputStream(bounds);
    long end = 0;
    for (JsonToken first = parser.nextToken(); first != null; first = parser.nextToken()) {
      long start = offset(parser.currentTokenLocation());
      out.writeLong(start - end);
      parser.skipChildren().finishToken();
      // The parser has looked one byte past a number.
      end = first.isNumeric() ? start + parser.getTextLength() : offset(parser.currentLocation());
      out.writeLong(end - start);
    }
    return end;
  }

  private static long offset(JsonLocation location) {
    if (location.getByteOffset() < 0) {
      throw new BadDataException(
          "wrong-character-set",
          "several JSON documents can be told apart only in UTF-8; convert the content first");
    }
    return location.getByteOffset();
  }

  /** The next bytes of the stream, as content. */
  static Content take(InputStream in, long length) throws IOException {
    if (length <= Content.MEMORY_LIMIT) {
      return Content.of(in.readNBytes((int) length));
    }
    return Content.write(
        out -> {
          for (long rest = length; rest > 0; rest -= Content.MEMORY_LIMIT) {
            out.write(in.readNBytes((int) Math.min(rest, Content.MEMORY_LIMIT)));
          }
        });
  }

  /** The same on every run, so that a replay overwrites what it wrote before. */
  private static String numbered(String filename, long number) {
    int dot = filename.lastIndexOf('.');
    return dot <= 0
        ? filename + '-' + number
        : filename.substring(0, dot) + '-' + number + filename.substring(dot);
  }
}
