package dev.runnel.api.content;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Reads the start of a file by position, so that several readers can share one channel. */
final class ChannelStream extends InputStream {
  // The JDK reads through a native buffer as large as the request, and keeps it.
  private static final int LARGEST_READ = 1 << 18;

  private final FileChannel channel;
  private final long size;
  private final Closeable onClose;
  private long position;

  ChannelStream(FileChannel channel, long size, Closeable onClose) {
    this.channel = channel;
    this.size = size;
    this.onClose = onClose;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (position == size) {
      return length == 0 ? 0 : -1;
    }
    int wanted = (int) Math.min(Math.min(length, LARGEST_READ), size - position);
    return (int) advance(channel.read(ByteBuffer.wrap(into, offset, wanted), position));
  }

  @Override
  public long transferTo(OutputStream out) throws IOException {
    long start = position;
    byte[] buffer = new byte[(int) Math.min(LARGEST_READ, size - position)];
    while (position < size) {
      out.write(buffer, 0, read(buffer, 0, buffer.length));
    }
    return size - start;
  }

  private long advance(long count) throws EOFException {
    if (count < 0) {
      throw new EOFException("the file was cut short while it was being read");
    }
    position += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    onClose.close();
  }
}
