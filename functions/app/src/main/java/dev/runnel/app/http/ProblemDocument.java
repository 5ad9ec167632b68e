package dev.runnel.app.http;

import dev.runnel.api.FlowFile;
import dev.runnel.engine.run.Caller;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Optional;

/** An error answer, as RFC 9457 describes. */
final class ProblemDocument {
  private final int status;
  private final JsonObject body;

  ProblemDocument(int status, String code, String detail) {
    this.status = status;
    this.body =
        new JsonObject()
            .put("type", "about:blank")
            .put("title", HttpResponseStatus.valueOf(status).reasonPhrase())
            .put("status", status)
            .put("detail", detail)
            .put("code", code);
  }

  static ProblemDocument unavailable(String reason) {
    return new ProblemDocument(503, "unavailable", reason + "; try again later");
  }

  static ProblemDocument badData(Caller.Failed failure) {
    FlowFile letter = failure.letter();
    ProblemDocument problem =
        new ProblemDocument(
            422,
            String.valueOf(letter.attribute("error.code")),
            String.valueOf(letter.attribute("error.message")));
    for (String fact : List.of("step", "field")) {
      Optional.ofNullable(letter.attribute("error." + fact))
          .ifPresent(value -> problem.body.put(fact, value));
    }
    for (String place : List.of("line", "record")) {
      Optional.ofNullable(letter.attribute("error." + place))
          .filter(number -> number.matches("\\d{1,18}"))
          .ifPresent(number -> problem.body.put(place, Long.valueOf(number)));
    }
    problem.body.put("failures", failure.count());
    return problem;
  }

  Future<Void> sendTo(HttpServerResponse response) {
    if (status == 503) {
      response.putHeader("Retry-After", "1");
    }
    return response
        .setStatusCode(status)
        .putHeader("Content-Type", "application/problem+json")
        .end(body.encode());
  }
}
