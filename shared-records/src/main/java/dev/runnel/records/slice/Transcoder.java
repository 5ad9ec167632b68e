package dev.runnel.records.slice;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/**
 * Text in any character set as UTF-8. At bytes that are not in that set it ends with a byte that is
 * not UTF-8 either, so that the parser finds the fault in its turn and can name the line.
 */
final class Transcoder extends InputStream {
  private static final int BUFFER_SIZE = 8192;
  private static final byte NOT_UTF_8 = (byte) 0xFF;

  private final InputStream in;
  private final CharsetDecoder decoder;
  private final ByteBuffer undecoded = ByteBuffer.allocate(BUFFER_SIZE);
  private final CharBuffer decoded;
  private ByteBuffer ready = ByteBuffer.allocate(0);
  private boolean ended;

  Transcoder(InputStream in, Charset charset) {
    this.in = in;
    decoder = charset.newDecoder();
    decoded = CharBuffer.allocate((int) Math.ceil(decoder.maxCharsPerByte()) * BUFFER_SIZE);
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? ready.get() & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (!hasMore()) {
      return -1;
    }
    int count = Math.min(length, ready.remaining());
    ready.get(into, offset, count);
    return count;
  }

  private boolean hasMore() throws IOException {
    while (!ready.hasRemaining() && !ended) {
      int count = in.read(undecoded.array(), undecoded.position(), undecoded.remaining());
      undecoded.limit(undecoded.position() + Math.max(count, 0)).rewind();
      CoderResult result = decoder.decode(undecoded, decoded.clear(), count < 0);
      undecoded.compact();
      ready = UTF_8.encode(decoded.flip());
      if (result.isError()) {
        ready = ByteBuffer.allocate(ready.remaining() + 1).put(ready).put(NOT_UTF_8).flip();
      }
      ended = count < 0 || result.isError();
    }
    return ready.hasRemaining();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
