package dev.runnel.records.sql.runtime;

import dev.runnel.records.io.TemporaryFiles;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Runs of rows in one temporary file, which is not made before it is needed. */
public final class SpillFile implements Closeable {
  private static final int BLOCK_BYTES = 32 << 10;

  private final RowCodec codec = new RowCodec();
  private @Nullable FileChannel file;
  private long length;

  private record Block(long position, int size) {}

  /** Rows that are added one by one, then read back once in the same order. */
  public final class Run {
    private final Deque<Block> blocks = new ArrayDeque<>();
    private ByteBuffer buffer = ByteBuffer.allocate(0);

    public void add(Row row) throws IOException {
      int most = Math.toIntExact(2 * row.size());
      if (buffer.remaining() < most) {
        flush();
        if (buffer.capacity() < most) {
          buffer = ByteBuffer.allocate(Math.max(most, BLOCK_BYTES));
        }
      }
      codec.write(row, buffer);
    }

    private void flush() throws IOException {
      if (buffer.flip().hasRemaining()) {
        blocks.add(new Block(length, buffer.remaining()));
      }
      while (buffer.hasRemaining()) {
        length += channel().write(buffer, length);
      }
      buffer.clear();
    }

    /** Ends the run, and gives its rows. */
    public Rows finish() throws IOException {
      flush();
      buffer = ByteBuffer.allocate(0);
      return Rows.concat(() -> blocks.isEmpty() ? null : read(blocks.remove()));
    }
  }

  public Run newRun() {
    return new Run();
  }

  private Rows read(Block block) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(block.size);
    while (bytes.hasRemaining()) {
      if (channel().read(bytes, block.position + bytes.position()) < 0) {
        throw new EOFException("a temporary file was cut short");
      }
    }
    bytes.flip();
    return () -> bytes.hasRemaining() ? codec.read(bytes) : null;
  }

  private FileChannel channel() throws IOException {
    if (file == null) {
      file = TemporaryFiles.open();
    }
    return file;
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
