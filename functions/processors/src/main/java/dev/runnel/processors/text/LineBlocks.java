package dev.runnel.processors.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.runnel.api.content.Content;
import dev.runnel.records.Place;
import dev.runnel.records.io.Text;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.Batch;
import dev.runnel.records.stream.Chunk;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts content into blocks of whole lines, one to a chunk, which are decoded on any thread. */
final class LineBlocks implements RecordStream.Cutter {
  static final int SIZE = 1 << 16;

  private static final int MOST_BYTES_A_CHARACTER = 3;

  /** Whole lines, and whether they start or end the content. */
  record Block(String text, boolean first, boolean last) {}

  private final InputStream in;
  private final TextView view;
  private final long longestLine;
  private byte[] rest = new byte[0];
  private boolean started;
  private boolean ended;

  private LineBlocks(InputStream in, TextView view, long longestLine) {
    this.in = in;
    this.view = view;
    this.longestLine = longestLine;
  }

  /** The stream ends early, with a line that is cut short but still too long, if there is one. */
  static RecordStream of(Content content, Charset charset, TextView view, long longestLine)
      throws IOException {
    InputStream in = (charset.equals(UTF_8) ? content : asUtf8(content, charset)).open();
    return RecordStream.of(Schema.of(List.of()), new LineBlocks(in, view, longestLine), in);
  }

  static Block in(Batch batch) {
    return (Block) requireNonNull(batch.row(0)[0]);
  }

  /** In other encodings, the byte for a line feed may be a part of another character. */
  private static Content asUtf8(Content content, Charset charset) throws IOException {
    try (Reader text = new InputStreamReader(content.open(), charset.newDecoder())) {
      return Content.write(
          out -> {
            Writer utf8 = new OutputStreamWriter(out, UTF_8);
            text.transferTo(utf8);
            utf8.flush();
          });
    } catch (CharacterCodingException e) {
      throw Text.undecodable(charset, e);
    }
  }

  @Override
  public @Nullable Chunk next() throws IOException {
    while (!ended) {
      byte[] bytes = Arrays.copyOf(rest, rest.length + Math.max(SIZE, rest.length));
      int length = rest.length + in.readNBytes(bytes, rest.length, bytes.length - rest.length);
      ended = length < bytes.length;
      int cut = ended ? length : startOfLastLine(bytes);
      if (cut == 0 && length / MOST_BYTES_A_CHARACTER > longestLine + 2) {
        ended = true;
        return chunk(Arrays.copyOf(bytes, startOfLastCharacter(bytes, length)));
      }
      rest = Arrays.copyOfRange(bytes, cut, length);
      if (cut > 0) {
        return chunk(Arrays.copyOf(bytes, cut));
      }
    }
    return null;
  }

  private Chunk chunk(byte[] lines) {
    boolean first = !started;
    boolean last = ended;
    started = true;
    return () -> {
      Batch batch = new Batch(Place.Unit.RECORD, 1);
      batch.add(new Object[] {new Block(view.decode(lines, UTF_8), first, last)}, 0);
      return batch;
    };
  }

  /** The last line is held back even if it is whole, since it may be the last of all. */
  private static int startOfLastLine(byte[] bytes) {
    int at = bytes.length - 1;
    while (at > 0 && bytes[at - 1] != '\n' && (bytes[at - 1] != '\r' || bytes[at] == '\n')) {
      at--;
    }
    return at;
  }

  private static int startOfLastCharacter(byte[] bytes, int length) {
    int at = length - 1;
    while (at > length - 4 && (bytes[at] & 0xC0) == 0x80) {
      at--;
    }
    return at;
  }
}
