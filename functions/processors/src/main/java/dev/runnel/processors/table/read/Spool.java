package dev.runnel.processors.table.read;

import dev.runnel.api.content.Content;
import dev.runnel.api.content.ContentBuilder;
import dev.runnel.records.stream.RecordEncoder;
import dev.runnel.records.stream.RecordStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Holds a result's FlowFiles in one piece of content, on disk once it is large. So a query that
 * fails half-way has sent nothing, and a slow flow keeps no cursor open.
 */
public final class Spool implements Closeable {
  /** Bounds the memory that describing them takes. */
  private static final int MOST_HELD = 50_000;

  /** Sends one FlowFile's content on. */
  @FunctionalInterface
  public interface Recipient {
    /** The result is whole if no FlowFile had to go on before the last was written. */
    void accept(Content content, boolean whole) throws IOException;
  }

  private record Held(long size, Recipient recipient) {}

  private final int batchSize;
  private final List<Held> held = new ArrayList<>();
  private ContentBuilder bytes = new ContentBuilder();
  private long written;
  private boolean whole;

  /** With a batch size other than 0, FlowFiles go on as soon as that many are ready. */
  public Spool(int batchSize) {
    this.batchSize = batchSize == 0 ? MOST_HELD : Math.min(batchSize, MOST_HELD);
    this.whole = batchSize == 0;
  }

  /**
   * Writes the next FlowFile's content, and returns the number of records. Then {@link #hold} it.
   */
  public long write(RecordEncoder encoder, RecordStream records) throws IOException {
    return encoder.write(
        records,
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            bytes.write(value);
            written++;
          }

          @Override
          public void write(byte[] source, int offset, int length) throws IOException {
            bytes.write(source, offset, length);
            written += length;
          }
        });
  }

  public void hold(Recipient recipient) throws IOException {
    held.add(new Held(written, recipient));
    written = 0;
    if (held.size() == batchSize) {
      whole = false;
      release();
    }
  }

  /** Sends on all that is held. */
  public void release() throws IOException {
    Content all = bytes.build();
    bytes = new ContentBuilder();
    if (held.size() == 1) {
      held.removeFirst().recipient().accept(all, whole);
      return;
    }
    try (InputStream in = all.open()) {
      for (Held next : held) {
        next.recipient().accept(Content.write(out -> copy(in, next.size(), out)), whole);
      }
      held.clear();
    } finally {
      all.disposal().ifPresent(Runnable::run);
    }
  }

  private static void copy(InputStream in, long size, OutputStream out) throws IOException {
    int step = 1 << 16;
    for (long left = size; left > 0; left -= step) {
      out.write(in.readNBytes((int) Math.min(left, step)));
    }
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }
}
