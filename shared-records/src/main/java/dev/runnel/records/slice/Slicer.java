package dev.runnel.records.slice;

import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import dev.runnel.records.io.ByteSource;
import dev.runnel.records.slice.Slice.Ending;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts a text into UTF-8 slices of whole records, which can then be parsed on different cores. */
public final class Slicer implements Closeable {
  public static final int USUAL_SIZE = 128 << 10;
  public static final int LARGEST_RECORD = 16 << 20;

  /** A row has a cell for every field, however short its text, so wide rows need small slices. */
  public static final int MOST_CELLS = 1 << 20;

  private static final int MOST_EXPECTED_LINES = 1 << 14;
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  /** What a format knows of where its records start. */
  @FunctionalInterface
  public interface Boundaries {
    /**
     * A late position before {@code length} at which a record starts, or 0. The bytes start with a
     * record. Past a syntax error any answer will do, since the parser stops there.
     *
     * @param complete whether the input ends with these bytes
     */
    int last(byte[] bytes, int length, boolean complete);
  }

  private final InputStream in;
  private final int size;
  private final int largestRecord;
  private byte[] buffer;
  private int filled;
  private boolean complete;
  private boolean finished;
  private long line = 1;
  private long column;

  /** Opens the source, and passes over a byte-order mark. */
  public Slicer(ByteSource source, Charset charset, int size, int largestRecord)
      throws IOException {
    this.size = size;
    this.largestRecord = largestRecord;
    buffer = new byte[Math.clamp(source.size() + 1, 4, Math.max(size, 4))];
    in =
        charset.equals(StandardCharsets.UTF_8)
            ? source.open()
            : new Transcoder(source.open(), charset);
    try {
      fill();
    } catch (IOException e) {
      in.close();
      throw e;
    }
    if (Arrays.equals(buffer, 0, 3, BYTE_ORDER_MARK, 0, 3)) {
      discard(BYTE_ORDER_MARK.length);
      column = 0;
    }
  }

  /** Cuts a slice again, into smaller ones. */
  public Slicer(Slice whole, int size) {
    this.size = size;
    largestRecord = Integer.MAX_VALUE;
    buffer = new byte[size];
    in = new ByteArrayInputStream(whole.bytes(), 0, whole.length());
    line = whole.firstLine();
    column = whole.columnsBefore();
  }

  /** What to throw for a record that is past the limit. */
  public static BadDataException oversized(int limit, long line, String advice) {
    return new BadDataException(
            "too-large",
            "the record that starts here is larger than " + (limit >> 20) + " MB; " + advice)
        .at(Place.line(line));
  }

  /** The next slice, or null at the end. */
  public @Nullable Slice next(Boundaries boundaries) throws IOException {
    while (!finished) {
      fill();
      int cut = boundaries.last(buffer, filled, complete);
      if (complete || (cut == 0 && filled >= largestRecord)) {
        finished = true;
        return take(filled, complete ? Ending.END_OF_INPUT : Ending.OVERSIZED);
      }
      if (cut > 0) {
        return take(cut, Ending.BOUNDARY);
      }
      buffer = Arrays.copyOf(buffer, Math.min(2 * buffer.length, largestRecord));
    }
    return null;
  }

  private Slice take(int length, Ending ending) {
    byte[] bytes = buffer;
    long firstLine = line;
    long columnsBefore = column;
    discard(length);
    int lines = (int) Math.min(line - firstLine + 1, MOST_EXPECTED_LINES);
    return new Slice(bytes, length, firstLine, lines, columnsBefore, ending);
  }

  /** A copy of the next bytes, which stay unread: as many as asked for, unless the input ends. */
  public byte[] peek(int length) throws IOException {
    if (!complete && buffer.length < length) {
      buffer = Arrays.copyOf(buffer, length);
    }
    fill();
    return Arrays.copyOf(buffer, Math.min(filled, length));
  }

  /** All that is unread, for a caller that has no use for slices. */
  public InputStream remainder() {
    return new SequenceInputStream(new ByteArrayInputStream(buffer, 0, filled), in);
  }

  /** Passes over the next line, whatever it holds, and tells whether there was one. */
  public boolean skipLine() throws IOException {
    while (true) {
      fill();
      int end = Bytes.endOfLine(buffer, 0, filled);
      if (end + 1 < filled) {
        discard(end + (buffer[end] == '\r' && buffer[end + 1] == '\n' ? 2 : 1));
        return true;
      }
      if (complete) {
        boolean any = filled > 0;
        discard(filled);
        return any;
      }
      discard(end);
    }
  }

  private void fill() throws IOException {
    if (!complete) {
      filled += in.readNBytes(buffer, filled, buffer.length - filled);
      complete = filled < buffer.length;
    }
  }

  /** Moves on, in a new buffer: the old one may be a slice's. */
  private void discard(int length) {
    int breaks = Bytes.lineBreaks(buffer, length);
    line += breaks;
    column = breaks == 0 ? column + length : length - Bytes.startOfLastLine(buffer, 0, length);
    filled -= length;
    byte[] rest = new byte[complete ? filled : filled + size];
    System.arraycopy(buffer, length, rest, 0, filled);
    buffer = rest;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
