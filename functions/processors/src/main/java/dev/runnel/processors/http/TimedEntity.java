package dev.runnel.processors.http;

import dev.runnel.api.content.Content;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.io.entity.AbstractHttpEntity;

/** A request's body. Sockets have no time-out for writing, so a stalled write is cancelled. */
final class TimedEntity extends AbstractHttpEntity {
  private static final int PIECE = 1 << 16;

  /** So little fits the socket's buffer, and cannot stall. */
  private static final int NEVER_BLOCKS = 1 << 13;

  private final Content content;
  private final long size;
  private final Duration timeout;
  private final HttpUriRequestBase request;

  TimedEntity(Request.Body body, Duration timeout, HttpUriRequestBase request) throws IOException {
    super((String) null, null, body.chunked());
    this.content = body.content();
    this.size = content.size();
    this.timeout = timeout;
    this.request = request;
  }

  @Override
  public void writeTo(OutputStream out) throws IOException {
    if (size <= NEVER_BLOCKS || timeout.isZero()) {
      content.writeTo(out);
      return;
    }
    try (InputStream in = content.open()) {
      byte[] piece = new byte[(int) Math.min(PIECE, size)];
      for (int length = in.read(piece); length >= 0; length = in.read(piece)) {
        write(piece, length, out);
      }
    }
  }

  private void write(byte[] piece, int length, OutputStream out) throws IOException {
    Future<?> alarm =
        ForkJoinPool.commonPool()
            .schedule(request::cancel, timeout.toNanos(), TimeUnit.NANOSECONDS);
    try {
      out.write(piece, 0, length);
    } catch (IOException e) {
      throw request.isCancelled() ? new SocketTimeoutException("Write timed out") : e;
    } finally {
      alarm.cancel(false);
    }
  }

  @Override
  public InputStream getContent() throws IOException {
    return content.open();
  }

  @Override
  public long getContentLength() {
    return isChunked() ? -1 : size;
  }

  @Override
  public boolean isRepeatable() {
    return true;
  }

  @Override
  public boolean isStreaming() {
    return false;
  }

  @Override
  public void close() {}
}
