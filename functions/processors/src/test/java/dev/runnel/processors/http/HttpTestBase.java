package dev.runnel.processors.http;

import dev.runnel.api.testing.StepTester;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A server for each test, and steps that are closed after it. */
@Timeout(60)
abstract class HttpTestBase {
  final TestServer server = new TestServer();

  private final List<StepTester> steps = new ArrayList<>();

  /** InvokeHTTP for a path on the server, or for a whole URL, with a property on each line. */
  StepTester invoking(String target, String... properties) {
    String url = target.startsWith("/") ? server.url(target) : target;
    steps.add(
        StepTester.of(
            InvokeHttp.SPEC, "HTTP URL: \"" + url + "\"\n" + String.join("\n", properties)));
    return steps.getLast();
  }

  @AfterEach
  void close() throws IOException {
    for (StepTester step : steps) {
      step.close();
    }
    server.close();
  }
}
