package dev.runnel.app.cli;

import dev.runnel.api.content.Content;
import dev.runnel.api.content.ContentBuilder;
import dev.runnel.records.slice.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts bytes into lines at LF or CRLF, without decoding them. A line may be of any length. */
final class Lines {
  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private int start;
  private int end;

  Lines(InputStream in) {
    this.in = in;
  }

  /** The next line, without its terminator; null at the end. */
  @Nullable Content next() throws IOException {
    int newline = Bytes.indexOf(buffer, start, end, '\n');
    if (newline == end) {
      return acrossReads();
    }
    byte[] line = Arrays.copyOfRange(buffer, start, beforeCarriageReturn(newline));
    start = newline + 1;
    return Content.of(line);
  }

  private @Nullable Content acrossReads() throws IOException {
    try (ContentBuilder line = new ContentBuilder()) {
      boolean empty = start == end;
      int newline = end;
      while (newline == end) {
        // A final CR stays in the buffer until it is known whether an LF follows.
        int keptFrom = beforeCarriageReturn(end);
        line.write(buffer, start, keptFrom - start);
        buffer[0] = '\r';
        end -= keptFrom;
        start = 0;
        int read = in.read(buffer, end, buffer.length - end);
        if (read < 0) {
          end = 0;
          return empty ? null : line.build();
        }
        empty = false;
        end += read;
        newline = Bytes.indexOf(buffer, 0, end, '\n');
      }
      line.write(buffer, 0, beforeCarriageReturn(newline));
      start = newline + 1;
      return line.build();
    }
  }

  private int beforeCarriageReturn(int position) {
    return position > start && buffer[position - 1] == '\r' ? position - 1 : position;
  }
}
