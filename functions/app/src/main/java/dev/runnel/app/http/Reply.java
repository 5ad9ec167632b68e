package dev.runnel.app.http;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.content.Content;
import dev.runnel.engine.run.Caller;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers the outputs for one request, and answers it once all its work is done. */
final class Reply implements Caller {
  private static final String UNTYPED = "application/octet-stream";
  private static final int PIECE = 1 << 18;

  private final HttpServerResponse response;
  private final Runnable answered;
  private @Nullable Content first;
  private String type = UNTYPED;
  private @Nullable Multipart several;

  Reply(HttpServerResponse response, Runnable answered) {
    this.response = response;
    this.answered = answered;
  }

  @Override
  public boolean isWaiting() {
    return true;
  }

  @Override
  public synchronized void output(FlowFile flowFile) throws IOException {
    Content content = flowFile.content();
    if (first == null) {
      first =
          content.size() < Content.MEMORY_LIMIT
              ? Content.of(content.bytes())
              : Content.write(content::writeTo);
      type = typeOf(flowFile);
      return;
    }
    if (several == null) {
      several = new Multipart();
      several.add(type, first);
    }
    several.add(typeOf(flowFile), content);
  }

  /** The attribute may hold anything, and must not add lines to the header. */
  private static String typeOf(FlowFile flowFile) {
    String type = Objects.requireNonNullElse(flowFile.attribute(Attributes.MIME_TYPE), "").strip();
    for (int i = 0; i < type.length(); i++) {
      if (type.charAt(i) < ' ' || type.charAt(i) > '~') {
        return UNTYPED;
      }
    }
    return type.isEmpty() ? UNTYPED : type;
  }

  @Override
  public synchronized void finished(Result result) {
    Future<Void> sent =
        switch (result) {
          case Done _ -> sendOutput();
          case Failed failure -> ProblemDocument.badData(failure).sendTo(response);
          case Abandoned(String reason) -> ProblemDocument.unavailable(reason).sendTo(response);
        };
    sent.onComplete(_ -> answered.run());
  }

  private Future<Void> sendOutput() {
    if (first == null) {
      return response.setStatusCode(204).end();
    }
    try {
      Content body = several == null ? first : several.finish();
      response.putHeader(HttpHeaders.CONTENT_TYPE, several == null ? type : several.contentType());
      return body.size() < Content.MEMORY_LIMIT
          ? response.end(Buffer.buffer(body.bytes()))
          : stream(body);
    } catch (IOException _) {
      return ProblemDocument.unavailable("there is no room for the answer").sendTo(response);
    }
  }

  /** Sends a large body no faster than the caller reads it. */
  private Future<Void> stream(Content body) throws IOException {
    response.putHeader(HttpHeaders.CONTENT_LENGTH, Long.toString(body.size()));
    InputStream in = body.open();
    Promise<Void> done = Promise.promise();
    Thread.startVirtualThread(
        () -> {
          try (in) {
            for (byte[] piece = in.readNBytes(PIECE);
                piece.length > 0;
                piece = in.readNBytes(PIECE)) {
              response.write(Buffer.buffer(piece)).toCompletionStage().toCompletableFuture().join();
            }
            response.end().onComplete(done);
          } catch (IOException | RuntimeException e) {
            response.reset();
            done.fail(e);
          }
        });
    return done.future();
  }
}
