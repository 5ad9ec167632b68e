package dev.runnel.app.http;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Log;
import dev.runnel.api.Secrets;
import dev.runnel.api.content.Content;
import dev.runnel.api.content.ContentBuilder;
import dev.runnel.api.spec.DataSize;
import dev.runnel.engine.Causes;
import dev.runnel.engine.plan.Plan;
import dev.runnel.engine.run.Caller;
import dev.runnel.engine.run.Engine;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/** Turns each {@code POST /} into a FlowFile at the flow's input. */
public final class Endpoint {
  private static final int LARGEST_ON_EVENT_LOOP = 16 << 10;
  private static final Duration LAST_ANSWERS = Duration.ofSeconds(3);

  private final Plan plan;
  private final Engine engine;
  private final DataSize limit;
  private final boolean onlyComputes;
  private final LongAdder unanswered = new LongAdder();

  public Endpoint(Plan plan, Engine engine, DataSize limit) {
    this.plan = plan;
    this.engine = engine;
    this.limit = limit;
    this.onlyComputes = plan.onlyComputes();
  }

  Log log() {
    return plan.logs().of(plan.name());
  }

  void handle(HttpServerRequest request) {
    // A body that is refused must still be read, or its sender blocks and never sees the answer.
    request.resume();
    String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
    String encoding = request.getHeader(HttpHeaders.CONTENT_ENCODING);
    if (!"/".equals(request.path())) {
      new ProblemDocument(404, "not-found", "the flow is at POST /").sendTo(request.response());
    } else if (!request.method().equals(HttpMethod.POST)) {
      new ProblemDocument(405, "method-not-allowed", "send the data with POST")
          .sendTo(request.response().putHeader("Allow", "POST"));
    } else if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
      new ProblemDocument(
              415, "encoded-body", "the body has a Content-Encoding; send it uncompressed")
          .sendTo(request.response());
    } else if (length != null && Long.parseLong(length) > limit.bytes()) {
      refuseTooLarge(request);
    } else {
      new Upload(request).start();
    }
  }

  private void refuseTooLarge(HttpServerRequest request) {
    new ProblemDocument(
            413,
            "too-large",
            "the body is larger than " + limit + "; send it in parts, or raise --max-request-size")
        .sendTo(request.response());
  }

  private void run(HttpServerRequest request, Content body) {
    FlowFile flowFile;
    try {
      flowFile = FlowFile.of(body, attributes(request));
    } catch (IllegalArgumentException _) {
      new ProblemDocument(400, "bad-query", "the query has a broken % escape; percent-encode it")
          .sendTo(request.response());
      return;
    }
    unanswered.increment();
    Reply reply = new Reply(request.response(), unanswered::decrement);
    Runnable call =
        () -> {
          if (!engine.offer(flowFile, reply)) {
            reply.finished(new Caller.Abandoned("the flow is full or stopping"));
          }
        };
    // A thread switch would cost more than the whole of a small job that waits for nothing.
    if (onlyComputes && body.weight() <= LARGEST_ON_EVENT_LOOP) {
      call.run();
    } else {
      Thread.startVirtualThread(call);
    }
  }

  /** Names are prefixed, so that a caller cannot set an attribute that steers a step. */
  private Attributes attributes(HttpServerRequest request) {
    Attributes.Builder attributes = Attributes.none().toBuilder();
    String type = request.getHeader(HttpHeaders.CONTENT_TYPE);
    if (type != null) {
      attributes.put(Attributes.MIME_TYPE, type);
    }
    if (request.query() != null) {
      for (Map.Entry<String, String> parameter : request.params(true)) {
        String prefix = "?" + parameter.getKey() + "=";
        String shown = plan.logs().secrets().redact(prefix + parameter.getValue());
        attributes.put(
            "http.query.param." + parameter.getKey(),
            shown.startsWith(prefix) ? shown.substring(prefix.length()) : Secrets.MASK);
      }
    }
    return attributes.build();
  }

  /** Gives the last answers a moment to leave. */
  void awaitAnswers() {
    long deadline = System.nanoTime() + LAST_ANSWERS.toNanos();
    while (unanswered.sum() > 0 && deadline - System.nanoTime() > 0) {
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
  }

  /** A body on its way in. */
  private final class Upload {
    private final HttpServerRequest request;
    private final ContentBuilder body = new ContentBuilder();
    private long size;
    private boolean refused;

    Upload(HttpServerRequest request) {
      this.request = request;
    }

    void start() {
      if (request.isEnded()) {
        finish();
        return;
      }
      request.handler(this::append).exceptionHandler(_ -> discard()).endHandler(_ -> finish());
    }

    private void append(Buffer part) {
      size += part.length();
      try {
        if (!refused && size > limit.bytes()) {
          discard();
          refuseTooLarge(request);
        } else if (!refused) {
          body.write(part.getBytes());
        }
      } catch (IOException e) {
        cannotHold(e);
      }
    }

    private void finish() {
      try {
        if (!refused) {
          run(request, body.build());
        }
      } catch (IOException e) {
        cannotHold(e);
      }
    }

    private void cannotHold(IOException cause) {
      discard();
      log().error("cannot hold a request's body: " + Causes.describe(cause));
      ProblemDocument.unavailable("there is no room for the body").sendTo(request.response());
    }

    private void discard() {
      refused = true;
      try {
        body.close();
      } catch (IOException e) {
        log().warn("cannot free a request's body: " + Causes.describe(e));
      }
    }
  }
}
