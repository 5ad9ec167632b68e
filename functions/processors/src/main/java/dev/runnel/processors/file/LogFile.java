package dev.runnel.processors.file;

import dev.runnel.api.UnavailableException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** An open text file that another program may be appending to, renaming or truncating. */
final class LogFile implements Closeable {
  /** The file was rotated while it was being looked at, so the look must start again. */
  static final class RotatedException extends IOException {
    private static final long serialVersionUID = 1;

    RotatedException() {
      super("a file was rotated while it was being read");
    }
  }

  private static final int BLOCK = 1 << 16;

  private final FileChannel channel;

  private LogFile(FileChannel channel) {
    this.channel = channel;
  }

  static LogFile open(FileVersion file) throws IOException {
    FileChannel channel;
    try {
      channel = FileChannel.open(file.path());
    } catch (NoSuchFileException _) {
      throw new RotatedException();
    } catch (AccessDeniedException e) {
      throw new UnavailableException("permission to read " + file.path() + " is denied", e);
    }
    boolean same = false;
    try {
      same = FileVersion.find(file.path()).filter(now -> now.key().equals(file.key())).isPresent();
    } finally {
      if (!same) {
        channel.close();
      }
    }
    if (!same) {
      throw new RotatedException();
    }
    return new LogFile(channel);
  }

  long size() throws IOException {
    return channel.size();
  }

  byte[] read(long from, int length) throws IOException {
    byte[] bytes = new byte[length];
    for (int done = 0; done < length; ) {
      // The JDK reads through a native buffer as large as the request, and keeps it.
      int wanted = Math.min(length - done, 4 * BLOCK);
      int count = channel.read(ByteBuffer.wrap(bytes, done, wanted), from + done);
      if (count < 0) {
        throw new RotatedException();
      }
      done += count;
    }
    return bytes;
  }

  void copy(long from, long to, OutputStream out) throws IOException {
    for (long at = from; at < to; at += BLOCK) {
      out.write(read(at, (int) Math.min(BLOCK, to - at)));
    }
  }

  /** The position after the last line end in the range, or {@code from} if it has none. */
  long lastLineEnd(long from, long to) throws IOException {
    for (long end = to; end > from; end -= BLOCK) {
      int length = (int) Math.min(BLOCK, end - from);
      byte[] block = read(end - length, length);
      for (int i = length - 1; i >= 0; i--) {
        long after = end - length + i + 1;
        // A CR at the very end may be half of a CRLF.
        if (block[i] == '\n' || (block[i] == '\r' && after < to)) {
          return after;
        }
      }
    }
    return from;
  }

  /** The position of the first byte in the range that is NUL, or that is not; else {@code to}. */
  long first(boolean nul, long from, long to) throws IOException {
    for (long at = from; at < to; at += BLOCK) {
      byte[] block = read(at, (int) Math.min(BLOCK, to - at));
      for (int i = 0; i < block.length; i++) {
        if ((block[i] == 0) == nul) {
          return at + i;
        }
      }
    }
    return to;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
