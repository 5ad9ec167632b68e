package dev.runnel.processors.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.runnel.api.FlowFile;
import dev.runnel.api.RetryException;
import dev.runnel.api.UnavailableException;
import dev.runnel.api.content.Content;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.Charset;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InvokeHttpResponseTest extends HttpTestBase {
  private static final Charset GBK = Charset.forName("GBK");

  private Outcome answeredWith(byte[] body, String... headers) throws IOException {
    server.on("/body", exchange -> TestServer.answer(exchange, 200, body, headers));
    return invoking("/body").run("");
  }

  private static RetryException retryOf(StepTester step) {
    return catchThrowableOfType(RetryException.class, () -> step.run(""));
  }

  @Test
  void sendsTheResponseAndTheOriginal() throws IOException {
    server.on("/a", 201, "made", "Content-Type: text/plain", "Two: a", "Two: b");

    Outcome outcome = invoking("/a").run("asked", Map.of("id", "7"));

    assertThat(outcome.text("Response")).isEqualTo("made");
    assertThat(outcome.text("Original")).isEqualTo("asked");
    assertThat(outcome.only("Response").attributes().toMap())
        .containsEntry("id", "7")
        .containsEntry("Two", "a, b")
        .containsEntry("mime.type", "text/plain")
        .containsEntry("invokehttp.status.code", "201")
        .containsEntry("invokehttp.status.message", "Created")
        .containsEntry("invokehttp.request.url", server.url("/a"))
        .containsEntry("invokehttp.tx.id", outcome.only("Original").attribute("invokehttp.tx.id"));
    assertThat(outcome.only("Original").attribute("Two")).isNull();
  }

  @Test
  void decodesAGzipBodyInGbk() throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write("北京".repeat(400_000).getBytes(GBK));
    }

    Outcome outcome =
        answeredWith(
            zipped.toByteArray(),
            "Content-Encoding: gzip",
            "Content-Type: application/json;charset=GBK");

    assertThat(outcome.text("Response").equals("北京".repeat(400_000))).isTrue();
    assertThat(outcome.only("Response").attributes().toMap())
        .containsEntry("mime.type", "application/json;charset=UTF-8")
        .doesNotContainKeys("Content-encoding", "Content-length");
  }

  @Test
  void keepsAnXmlDeclarationTrue() throws IOException {
    String xml = "<?xml version='1.0' encoding='%s'?><a>镕</a>";

    Outcome outcome =
        answeredWith(
            xml.formatted("gb2312").getBytes(GBK), "Content-Type: text/xml; charset=\"gb2312\"");

    assertThat(outcome.text("Response")).isEqualTo(xml.formatted("UTF-8"));
  }

  @Test
  void leavesBinaryContentAloneWhateverItsCharset() throws IOException {
    byte[] body = {(byte) 0x89, (byte) 0xFF};

    Outcome outcome = answeredWith(body, "Content-Type: image/png;charset=ISO-8859-1");

    assertThat(outcome.only("Response").content().bytes()).isEqualTo(body);
  }

  @ParameterizedTest
  @CsvSource({
    "Content-Encoding: gzip, malformed-response",
    "Content-Type: text/plain; charset=GBK, wrong-character-set"
  })
  void failsABodyThatIsNotWhatItClaims(String header, String code) throws IOException {
    Outcome outcome = answeredWith(new byte[] {'a', (byte) 0xFF}, header);

    assertThat(outcome.only("Failure").attribute("error.code")).isEqualTo(code);
  }

  @Test
  void rejectsA4xxWithTheStartOfItsBody() throws IOException {
    server.on("/gone", 404, "北京不在");

    Outcome outcome = invoking("/gone", "Response Body Attribute Size: 7").run("asked");

    assertThat(outcome.relationships()).containsExactly("No Retry");
    assertThat(outcome.text("No Retry")).isEqualTo("asked");
    assertThat(outcome.only("No Retry").attributes().toMap())
        .containsEntry("invokehttp.status.code", "404")
        .containsEntry("invokehttp.response.body", "北京");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          429 | 7                             | true  | 7
          503 | Sat, 02 Jan 2027 00:01:00 GMT | true  | 60
          503 | 99999999999                   | true  | 3600
          500 | soon                          | false | 0
          408 | -1                            | false | 0
          """)
  void waitsAsTheServerAsks(int status, String retryAfter, boolean pausesStep, int seconds) {
    server.on("/busy", status, "later", "Retry-After: " + retryAfter);
    Clock clock = Clock.fixed(Instant.parse("2027-01-02T00:00:00Z"), ZoneOffset.UTC);

    RetryException retry = retryOf(invoking("/busy").clock(clock));

    assertThat(retry instanceof UnavailableException).isEqualTo(pausesStep);
    assertThat(retry.delay()).isEqualTo(Duration.ofSeconds(seconds));
    assertThat(retry.attributes())
        .containsEntry("invokehttp.status.code", Integer.toString(status))
        .containsEntry("invokehttp.response.body", "later");
    assertThat(server.seen).hasSize(1);
  }

  @Test
  void pausesForARefusedConnectionUnlessTheDataChoseTheServer() throws IOException {
    try (Socket notListening = new Socket()) {
      notListening.bind(TestServer.LOOPBACK);
      String url = "http://127.0.0.1:" + notListening.getLocalPort() + "/";

      RetryException retry = retryOf(invoking(url));

      assertThat(retry).isInstanceOf(UnavailableException.class).hasMessageContaining("refused");
      assertThat(retry.attributes()).containsKey("invokehttp.java.exception.class");
      assertThatThrownBy(() -> invoking("${url}").run("", Map.of("url", url)))
          .isExactlyInstanceOf(RetryException.class);
    }
  }

  @Test
  void retriesWhenTheServerNeitherAnswersNorReads() throws IOException {
    try (ServerSocket deaf = new ServerSocket()) {
      deaf.bind(TestServer.LOOPBACK);
      String url = "http://127.0.0.1:" + deaf.getLocalPort() + "/";
      StepTester writing = invoking(url, "HTTP Method: PUT", "Socket Write Timeout: 100 ms");

      assertThat(retryOf(invoking(url, "Read Timeout: 100 ms")))
          .isExactlyInstanceOf(RetryException.class)
          .hasMessageContaining("Read timed out");
      assertThatThrownBy(() -> writing.run(FlowFile.of(Content.of(new byte[32 << 20]))))
          .isExactlyInstanceOf(RetryException.class)
          .hasMessageContaining("Write timed out");
    }
  }

  @Test
  void retriesABodyThatIsCutShort() {
    server.on(
        "/cut",
        exchange -> {
          exchange.sendResponseHeaders(200, 100);
          exchange.getResponseBody().write("half".getBytes(UTF_8));
          exchange.getResponseBody().flush();
          throw new IOException("hang up");
        });

    assertThat(retryOf(invoking("/cut"))).hasMessageContaining("no whole answer");
  }

  @Test
  void putsTheBodyAndHeadersOnTheInput() throws IOException {
    server.on("/a", 200, "answer", "Etag: 1");

    Outcome outcome =
        invoking(
                "/a",
                "Response Body Attribute Name: body",
                "Response Header Request Attributes Enabled: true",
                "Response Header Request Attributes Prefix: h.")
            .run("asked");

    assertThat(outcome.relationships()).containsExactly("Original");
    assertThat(outcome.only("Original").attributes().toMap())
        .containsEntry("body", "answer")
        .containsEntry("h.Etag", "1");
  }

  @Test
  void respondsToAnyStatusWhenRequired() throws IOException {
    server.on("/bad", 400, "why");

    Outcome outcome = invoking("/bad", "Response Generation Required: true").run("asked");

    assertThat(outcome.text("Response")).isEqualTo("why");
    assertThat(outcome.text("No Retry")).isEqualTo("asked");
  }

  @Test
  void namesTheResponseAfterThePathAndCanDiscardItsBody() throws IOException {
    Outcome outcome =
        invoking(
                "/files/a.csv?key=k",
                "Response FlowFile Naming Strategy: URL_PATH",
                "Response Body Ignored: true")
            .run("");

    assertThat(outcome.only("Response").attribute("filename")).isEqualTo("a.csv");
    assertThat(outcome.text("Response")).isEmpty();
  }

  @Test
  void showsNoSecretEvenIfTheServerRepeatsIt() throws IOException {
    server.on(
        "/echo",
        exchange -> {
          String echo = exchange.getRequestURI() + " " + server.last().header("Authorization");
          TestServer.answer(exchange, 403, echo.getBytes(UTF_8), "Echo: " + echo);
        });

    Outcome outcome =
        invoking(
                "/echo?key=undeclared&x=hush|/hush",
                "Request Username: ann",
                "Request Password: pw-1",
                "Response Generation Required: true")
            .secret("hush|/hush")
            .run("");

    assertThat(server.last().target()).contains("undeclared", "hush");
    for (String relationship : outcome.relationships()) {
      assertThat(outcome.only(relationship).attributes().toString())
          .contains("/echo?key=****")
          .doesNotContain("undeclared", "hush", new Account("ann", "pw-1").encoded());
    }
  }

  @ParameterizedTest
  @CsvSource({"301, POST, data", "302, GET, ''", "303, GET, ''", "307, POST, data"})
  void followsARedirect(int status, String method, String body) throws IOException {
    server.on("/old", status, "", "Location: new%2F");

    Outcome outcome = invoking("/old", "HTTP Method: POST", "X-Key: k").run("data");

    assertThat(outcome.only("Response").attribute("invokehttp.response.url"))
        .isEqualTo(server.url("/new%2F"));
    assertThat(server.last().method()).isEqualTo(method);
    assertThat(server.last().body().text()).isEqualTo(body);
    assertThat(server.last().header("X-Key")).isEqualTo("k");
  }

  @Test
  void takesNoCredentialToAnotherServer() throws IOException {
    try (TestServer other = new TestServer()) {
      server.on("/old", 302, "", "Location: " + other.url("/"));

      invoking("/old", "Request Username: ann", "X-Key: k", "Accept: text/csv").run("");

      assertThat(server.last().headers()).containsKeys("Authorization", "X-key");
      assertThat(other.last().headers())
          .containsKey("Accept")
          .doesNotContainKeys("Authorization", "X-key");
    }
  }

  @Test
  void stopsAtARedirectThatLoopsOrIsNotWanted() throws IOException {
    server.on("/loop", 302, "", "Location: /loop");

    assertThat(invoking("/loop").run("").only("Failure").attribute("error.code"))
        .isEqualTo("too-many-redirects");
    assertThat(invoking("/loop", "Follow Redirects: False").run("").relationships())
        .containsExactly("No Retry");
  }
}
