package dev.runnel.records.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import dev.runnel.records.io.ByteSource;
import dev.runnel.records.jsonpath.Json;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.slice.Slice;
import dev.runnel.records.slice.Slicer;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.Chunk;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Turns JSON text into chunks, and leaves it to the caller what becomes of each record. */
final class JsonInput {
  private static final int ROOM_BESIDE_A_STRING = 1 << 20;
  private static final int SMALL_OBJECT = "{\"a\":1}\n".length();

  /** Makes one chunk's result. */
  interface Collector {
    /** Reads a record from its first token, which is current, to its last. */
    void add(JsonParser record, long line) throws IOException;

    Batch finish();
  }

  /**
   * What to do with the records.
   *
   * @param collectors makes a collector for about so many records
   * @param shortcut gives what a collector would make of a slice, or null to leave it to one
   */
  record Job(
      Schema schema,
      IntFunction<Collector> collectors,
      Function<Slice, @Nullable Batch> shortcut) {}

  private final JsonOptions options;
  private final JsonFactory factory;
  private final int largestRecord;

  JsonInput(JsonOptions options) {
    this.options = options;
    factory =
        Json.factory(options.longestString())
            .rebuild()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .configure(JsonReadFeature.ALLOW_JAVA_COMMENTS, options.allowsComments())
            .build();
    largestRecord = Math.max(Slicer.LARGEST_RECORD, options.longestString() + ROOM_BESIDE_A_STRING);
  }

  RecordStream open(ByteSource source, Job job) throws IOException {
    int objects = Slicer.MOST_CELLS / (cellsIn(new DataType.RecordOf(job.schema())) + 1);
    int size = Math.min(options.sliceSize(), (objects + 1) * SMALL_OBJECT);
    Slicer slicer = new Slicer(source, UTF_8, size, largestRecord);
    try {
      requireUtf8(slicer.peek(2));
      return RecordStream.of(
          job.schema(),
          options.startingField() == null && !options.allowsComments()
              ? sliced(slicer, job)
              : new Sequence(slicer, job, size),
          slicer);
    } catch (IOException | RuntimeException e) {
      slicer.close();
      throw e;
    }
  }

  private static int cellsIn(DataType type) {
    int cells = 0;
    switch (type) {
      case DataType.RecordOf record -> {
        for (Field field : record.schema().fields()) {
          cells += 1 + cellsIn(field.type());
        }
      }
      case DataType.Choice choice -> {
        for (DataType alternative : choice.alternatives()) {
          cells += cellsIn(alternative);
        }
      }
      case DataType.ArrayOf array -> cells = cellsIn(array.element());
      case DataType.MapOf map -> cells = cellsIn(map.value());
      default -> {}
    }
    return cells;
  }

  private static void requireUtf8(byte[] start) {
    if (start.length == 2 && (start[0] == 0 || start[1] == 0 || (start[0] & 0xFE) == 0xFE)) {
      throw new BadDataException(
              "wrong-character-set", "the JSON is not UTF-8; convert its character set first")
          .at(Place.line(1));
    }
  }

  private RecordStream.Cutter sliced(Slicer slicer, Job job) {
    JsonBoundaries boundaries = new JsonBoundaries();
    return () -> {
      Slice slice = slicer.next(boundaries);
      return slice == null ? null : () -> read(closingArray(slice), job);
    };
  }

  /** Ends a slice that was cut from the middle of an array with a bracket, in the comma's place. */
  private static Slice closingArray(Slice slice) {
    if (slice.ending() != Slice.Ending.BOUNDARY || slice.bytes()[slice.length()] != ',') {
      return slice;
    }
    slice.bytes()[slice.length()] = ']';
    return new Slice(
        slice.bytes(),
        slice.length() + 1,
        slice.firstLine(),
        slice.lines(),
        slice.columnsBefore(),
        Slice.Ending.END_OF_INPUT);
  }

  private Batch read(Slice slice, Job job) throws IOException {
    boolean oversized = slice.ending() == Slice.Ending.OVERSIZED;
    Batch quick = oversized ? null : job.shortcut().apply(slice);
    if (quick != null) {
      return quick;
    }
    // Seeing the next byte too, the parser finds the same fault as it would in the whole text.
    int visible = slice.length() + (slice.ending() == Slice.Ending.BOUNDARY ? 1 : 0);
    try (JsonParser parser = factory.createParser(slice.bytes(), 0, visible)) {
      try {
        if (oversized) {
          skipAll(parser);
          throw oversized(slice.firstLine());
        }
        JsonCursor cursor = new JsonCursor(parser, null, slice.firstLine() - 1, slice.length());
        Collector collector = job.collectors().apply(slice.lines());
        while (cursor.advance()) {
          collect(parser, cursor, collector);
        }
        return collector.finish();
      } catch (JsonProcessingException e) {
        throw Json.malformed(inWholeLine(e, parser, slice), parser, slice.firstLine() - 1);
      }
    }
  }

  /** Reads for the sake of a syntax error, which is the likelier reason why nothing ends. */
  private static void skipAll(JsonParser parser) throws IOException {
    try {
      while (parser.nextToken() != null) {
        parser.skipChildren();
      }
    } catch (JsonParseException e) {
      if (!(e instanceof JsonEOFException)
          && !e.getOriginalMessage().startsWith("Unexpected end-of-input")) {
        throw e;
      }
    }
  }

  private static void collect(JsonParser parser, JsonCursor cursor, Collector collector)
      throws IOException {
    try {
      collector.add(parser, cursor.line());
    } catch (BadDataException fault) {
      throw fault.at(Place.line(cursor.line()));
    }
  }

  /** The complaint with its column counted from the start of the line, not of the slice. */
  private static IOException inWholeLine(
      JsonProcessingException e, JsonParser parser, Slice slice) {
    JsonLocation where = e.getLocation();
    if (!(e instanceof JsonParseException) || where == null || where.getLineNr() > 1) {
      return e;
    }
    int column = (int) Math.min(slice.columnsBefore() + where.getColumnNr(), Integer.MAX_VALUE);
    return new JsonParseException(
        parser, e.getOriginalMessage(), new JsonLocation(where.contentReference(), -1, 1, column));
  }

  private BadDataException oversized(long line) {
    return Slicer.oversized(
        largestRecord, line, "if it holds the records, set \"Starting Field Name\"");
  }

  /** Parses on the cutting thread, for input whose boundaries only a parser can find. */
  private final class Sequence extends InputStream implements RecordStream.Cutter {
    private final InputStream in;
    private final Job job;
    private final int size;
    private final JsonParser parser;
    private final JsonCursor cursor;
    private long delivered;
    private long allowed = Long.MAX_VALUE;
    private boolean ended;

    Sequence(Slicer slicer, Job job, int size) throws IOException {
      this.in = slicer.remainder();
      this.job = job;
      this.size = size;
      parser = factory.createParser(this);
      cursor = new JsonCursor(parser, options.startingField(), 0, Long.MAX_VALUE);
    }

    @Override
    public @Nullable Chunk next() throws IOException {
      if (ended) {
        return null;
      }
      Collector collector = job.collectors().apply(0);
      try {
        long full = delivered + size;
        while (delivered < full && !ended) {
          ended = !cursor.advance();
          if (!ended) {
            allowed = delivered + largestRecord;
            collect(parser, cursor, collector);
            allowed = Long.MAX_VALUE;
          }
        }
      } catch (JsonProcessingException e) {
        throw Json.malformed(e, parser, 0);
      }
      Batch batch = collector.finish();
      return () -> batch;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      if (delivered > allowed) {
        throw oversized(cursor.line());
      }
      int count = in.read(into, offset, length);
      delivered += Math.max(count, 0);
      return count;
    }

    @Override
    public int read() throws IOException {
      return in.read();
    }
  }
}
