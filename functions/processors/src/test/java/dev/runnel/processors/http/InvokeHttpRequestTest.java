package dev.runnel.processors.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.FlowFile;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InvokeHttpRequestTest extends HttpTestBase {
  @Test
  void sendsTheTargetEncodedExactlyOnce() throws IOException {
    invoking("/a%2Fb//c?city=${city}&n=1").run("unsent", Map.of("city", "北京&n=2"));

    assertThat(server.last().target()).isEqualTo("/a%2Fb//c?city=%E5%8C%97%E4%BA%AC%26n%3D2&n=1");
    assertThat(server.last().body().size()).isZero();
  }

  @Test
  void postsTheContentUnderItsType() throws IOException {
    StepTester step = invoking("/", "HTTP Method: ${verb}");

    step.run("北京", Map.of("verb", "POST", "mime.type", "text/plain"));
    assertThat(server.last().body().text()).isEqualTo("北京");
    assertThat(server.last().header("Content-Type")).isEqualTo("text/plain");
    assertThat(server.last().header("Content-Length")).isEqualTo("6");

    step.run("x", Map.of("verb", "patch"));
    assertThat(server.last().method()).isEqualTo("PATCH");
    assertThat(server.last().header("Content-Type")).isEqualTo("application/octet-stream");

    assertThat(step.run("x").only("Failure").attribute("error.code")).isEqualTo("invalid-method");
  }

  @Test
  void acceptsTheNamesOfNifi1() throws IOException {
    String properties =
        "Remote URL: %s\nHTTP Method: PUT\nsend-message-body: false\nProxy Type: http"
            .formatted(server.url("/"));
    try (StepTester step = StepTester.of(InvokeHttp.SPEC, properties)) {
      assertThat(step.run("unsent").text("Response")).isEqualTo("ok");
    }

    assertThat(server.last().header("Content-Length")).isEqualTo("0");
  }

  @Test
  void compressesALargeBodyAndSendsItInChunks() throws IOException {
    byte[] body = new byte[3 * Content.MEMORY_LIMIT];
    new Random(1).nextBytes(body);

    invoking(
            "/",
            "HTTP Method: PUT",
            "Request Content-Encoding: GZIP",
            "Request Chunked Transfer-Encoding Enabled: true")
        .run(FlowFile.of(Content.of(body)));

    assertThat(server.last().header("Transfer-Encoding")).isEqualTo("chunked");
    assertThat(server.last().header("Content-Encoding")).isEqualTo("gzip");
    assertThat(new GZIPInputStream(server.last().body().open()).readAllBytes()).isEqualTo(body);
  }

  @Test
  void sendsAMultipartFormInWhichNamesStayNames() throws IOException {
    invoking("/", "HTTP Method: POST", "Request Multipart Form-Data Name: file", "post:form:by: é")
        .run("data", Map.of("filename", "a\"\r\n.txt"));

    String boundary = server.last().header("Content-Type").split("; boundary=", 2)[1];
    assertThat(server.last().body().text().replace(boundary, "B"))
        .isEqualTo(
            """
            --B
            Content-Disposition: form-data; name="by"

            é
            --B
            Content-Disposition: form-data; name="file"; filename="a%22%0D%0A.txt"
            Content-Type: application/octet-stream

            data
            --B--
            """
                .replace("\n", "\r\n"));
  }

  @Test
  void sendsNamedHeadersAndMatchingAttributes() throws IOException {
    invoking(
            "/",
            "X-Tenant: t-${id}",
            "Request Header Attributes Pattern: X-.*|Content-Length",
            "Request User-Agent: probe")
        .clock(Clock.fixed(Instant.parse("2027-01-02T03:04:05Z"), ZoneId.of("Asia/Shanghai")))
        .run("", Map.of("id", "7", "X-Trace", "abc", "X-Tenant", "other", "Content-Length", "9"));

    assertThat(server.last().headers().get("X-Tenant")).containsExactly("t-7");
    assertThat(server.last().header("X-Trace")).isEqualTo("abc");
    assertThat(server.last().header("User-Agent")).isEqualTo("probe");
    assertThat(server.last().header("Date")).isEqualTo("Sat, 02 Jan 2027 03:04:05 GMT");
    assertThat(server.last().headers()).doesNotContainKeys("Id", "Upgrade", "Content-length");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\r\nX-Admin: 1", "a\0b", "北京"})
  void failsAValueThatAHeaderCannotHold(String value) throws IOException {
    Outcome outcome = invoking("/", "X-Name: ${name}").run("", Map.of("name", value));

    assertThat(outcome.only("Failure").attribute("error.field")).isEqualTo("X-Name");
    assertThat(server.seen).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Read Timout: 1 sec",
        "HTTP Method: GET IT",
        "Content-Length: 1",
        "post:form:a: b",
        "Request Password: p",
        "Proxy Host: proxy"
      })
  void refusesAtLoad(String property) {
    assertThatThrownBy(invoking("/", property)::step).isInstanceOf(ConfigException.class);
  }

  @Test
  void refusesAUrlWithoutASchemeAtLoad() {
    assertThatThrownBy(invoking("localhost/a")::step).hasMessageContaining("http://");
  }

  @Test
  void sendsCookiesBackOnlyWhenAsked() throws IOException {
    server.on("/login", 302, "", "Set-Cookie: session=1; Path=/", "Location: /home");

    invoking("/login").run("");
    assertThat(server.last().header("Cookie")).isNull();

    invoking("/login", "Response Cookie Strategy: ACCEPT_ALL").run("");
    assertThat(server.last().header("Cookie")).isEqualTo("session=1");
  }

  @Test
  void keepsAsManyRequestsOpenAsThereAreThreads() throws Exception {
    Phaser allArrived = new Phaser(60);
    server.on(
        "/together",
        exchange -> {
          allArrived.arriveAndAwaitAdvance();
          TestServer.answer(exchange, 204, new byte[0]);
        });
    StepTester step = invoking("/together");
    step.step();

    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      Callable<Outcome> request = () -> step.run("");
      for (Future<Outcome> outcome : threads.invokeAll(Collections.nCopies(60, request))) {
        assertThat(outcome.get().text("Response")).isEmpty();
      }
    }
  }
}
