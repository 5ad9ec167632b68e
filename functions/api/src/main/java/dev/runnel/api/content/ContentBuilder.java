package dev.runnel.api.content;

import dev.runnel.records.io.TemporaryFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects content in memory, and on disk once it is large. Closing it unbuilt discards it. */
public final class ContentBuilder extends OutputStream {
  private byte[] buffer = new byte[0];
  private int length;
  private @Nullable FileChannel file;

  @Override
  public void write(int value) throws IOException {
    makeRoom(1);
    buffer[length++] = (byte) value;
  }

  @Override
  public void write(byte[] bytes, int offset, int count) throws IOException {
    for (int done = 0; done < count; ) {
      int part = makeRoom(count - done);
      System.arraycopy(bytes, offset + done, buffer, length, part);
      length += part;
      done += part;
    }
  }

  /** Returns how many of the wanted bytes now fit: at least one. */
  private int makeRoom(int wanted) throws IOException {
    if (length == Content.MEMORY_LIMIT) {
      spill();
    }
    int part = Math.min(wanted, Content.MEMORY_LIMIT - length);
    if (length + part > buffer.length) {
      buffer =
          Arrays.copyOf(
              buffer, Math.clamp(2L * buffer.length, length + part, Content.MEMORY_LIMIT));
    }
    return part;
  }

  private FileChannel spill() throws IOException {
    if (file == null) {
      file = TemporaryFiles.open();
    }
    for (ByteBuffer rest = ByteBuffer.wrap(buffer, 0, length); rest.hasRemaining(); ) {
      file.write(rest);
    }
    length = 0;
    return file;
  }

  public Content build() throws IOException {
    if (file == null) {
      return Content.of(length == buffer.length ? buffer : Arrays.copyOf(buffer, length));
    }
    Content content = new SpilledContent(spill());
    file = null;
    return content;
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
