package dev.runnel.app;

import static io.restassured.RestAssured.given;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.startsWith;

import com.sun.net.httpserver.HttpServer;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HttpEndpointIT {
  private static final String FLOW =
      """
      input: route
      steps:
        route:
          type: RouteOnAttribute
          properties:
            echo: ${http.query.param.do:equals('echo')}
            nothing: ${http.query.param.do:equals('nothing')}
            call: ${http.query.param.do:equals('call')}
          to: {echo: output, nothing: drop, call: call, unmatched: extract}
        extract:
          type: EvaluateJsonPath
          properties: {city: $.city}
          to: output
        call:
          type: InvokeHTTP
          properties: {HTTP URL: "#{backend}"}
          to: output
      """;

  private static Runnel runnel;
  private static HttpServer overloaded;
  private static Runnel.Running server;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    runnel = Runnel.in(folder).withFile("flow.yaml", FLOW);
    overloaded = backend(() -> 503);
    server =
        runnel.start(
            "run",
            "flow.yaml",
            "--port",
            "0",
            "--max-request-size",
            "4 MB",
            "-p",
            "backend=" + address(overloaded));
  }

  @AfterAll
  static void stop() {
    server.close();
    overloaded.stop(0);
  }

  private static HttpServer backend(IntSupplier status) throws IOException {
    HttpServer backend =
        HttpServer.create(
            new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0),
            0,
            "/",
            exchange -> {
              exchange.sendResponseHeaders(status.getAsInt(), 2);
              exchange.getResponseBody().write("ok".getBytes(UTF_8));
              exchange.close();
            });
    backend.start();
    return backend;
  }

  private static String address(HttpServer backend) {
    return "http://127.0.0.1:" + backend.getAddress().getPort();
  }

  private static RequestSpecification request(Runnel.Running target, String body) {
    return given()
        .baseUri("http://127.0.0.1")
        .port(target.port())
        .contentType("application/json; charset=UTF-8")
        .body(body.getBytes(UTF_8));
  }

  private static boolean isRefusing(Runnel.Running target) {
    AtomicInteger status = new AtomicInteger();
    return catchThrowable(() -> status.set(request(target, "").post("/?do=nothing").statusCode()))
            instanceof IOException
        || status.get() == 503;
  }

  @Test
  void answersWithTheOutput() {
    assertThat(
            request(server, "{\"city\": \"北京\"}")
                .post("/")
                .then()
                .statusCode(200)
                .extract()
                .asByteArray())
        .asString(UTF_8)
        .isEqualTo("北京");
  }

  @Test
  void answers204WithoutOutput() {
    request(server, "").post("/?do=nothing").then().statusCode(204);
  }

  @Test
  void answersSeveralOutputsAsParts() {
    request(server, "{\"city\": \"one\"}\n{\"city\": \"two\"}")
        .post("/")
        .then()
        .statusCode(200)
        .contentType(startsWith("multipart/mixed; boundary="))
        .body(containsString("\r\n\r\none\r\n--"), containsString("\r\n\r\ntwo\r\n--"));
  }

  @Test
  void carriesABodyThatIsTooLargeForMemory() {
    String large = "0123456789".repeat(300_000);

    assertThat(
            request(server, large)
                .post("/?do=echo")
                .then()
                .statusCode(200)
                .contentType(startsWith("application/json"))
                .extract()
                .asString())
        .isEqualTo(large);
  }

  @Test
  void answersBadDataWithAProblemDocumentAndKeepsIt() throws IOException {
    request(server, "{\n\"city\": oops}")
        .post("/?api_key=hunter2")
        .then()
        .statusCode(422)
        .contentType("application/problem+json")
        .body("status", equalTo(422), "step", equalTo("extract"), "line", equalTo(2));

    assertThat(runnel.deadLetters())
        .singleElement()
        .asString()
        .endsWith("oops}")
        .doesNotContain("hunter2");
  }

  @Test
  void refusesWhatIsNotForTheFlow() {
    request(server, "x".repeat(5 << 20))
        .post("/")
        .then()
        .statusCode(413)
        .body("detail", containsString("4 MB"));
    given()
        .baseUri("http://127.0.0.1")
        .port(server.port())
        .get("/")
        .then()
        .statusCode(405)
        .header("Allow", "POST");
    request(server, "").post("/other").then().statusCode(404);
  }

  @Test
  void answers503WhileADestinationIsDown() {
    request(server, "")
        .post("/?do=call")
        .then()
        .statusCode(503)
        .header("Retry-After", "1")
        .body("code", equalTo("unavailable"));
  }

  @Test
  void refusesAPortThatIsTaken() throws IOException {
    Runnel.Result result =
        runnel.run(
            "run",
            "flow.yaml",
            "--port",
            Integer.toString(server.port()),
            "-p",
            "backend=http://127.0.0.1:" + server.port());

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("pass another --port").doesNotContain("\tat ");
  }

  @Test
  void answersTheRequestsInFlightAfterSigtermAndRefusesNewOnes() throws Exception {
    CompletableFuture<Void> called = new CompletableFuture<>();
    CompletableFuture<Integer> status = new CompletableFuture<>();
    HttpServer slow =
        backend(
            () -> {
              called.complete(null);
              return status.join();
            });
    try (Runnel.Running draining =
        runnel.start("run", "flow.yaml", "--port", "0", "-p", "backend=" + address(slow))) {
      Future<String> answer =
          CompletableFuture.supplyAsync(() -> request(draining, "").post("/?do=call").asString());
      called.get(1, TimeUnit.MINUTES);

      draining.process().destroy();
      draining.awaitUntil(() -> isRefusing(draining));
      status.complete(200);

      assertThat(answer.get()).isEqualTo("ok");
      assertThat(draining.await().status()).isZero();
    } finally {
      status.complete(200);
      slow.stop(0);
    }
  }
}
