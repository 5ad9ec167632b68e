package dev.runnel.processors.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.UnavailableException;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class AuthenticationTest extends HttpTestBase {
  private static final String CLIENT =
      "Grant Type: Client Credentials\nClient ID: id\nClient secret: s&cret";

  private Instant now = Instant.EPOCH;

  @Test
  void sendsBasicCredentialsAtOnce() throws IOException {
    invoking("/", "Request Username: Aladdin", "Request Password: open sesame").run("");

    assertThat(server.seen).hasSize(1);
    assertThat(server.last().header("Authorization"))
        .isEqualTo("Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ==");
  }

  private StepTester withDigest(String challenge) {
    server.on(
        "/guarded",
        exchange ->
            TestServer.answer(
                exchange,
                server.last().header("Authorization") == null ? 401 : 200,
                new byte[0],
                "WWW-Authenticate: " + challenge));
    return invoking(
        "/guarded",
        "HTTP Method: POST",
        "Request Username: ann",
        "Request Password: pw",
        "Request Digest Authentication Enabled: true");
  }

  @Test
  void answersADigestChallenge() throws Exception {
    withDigest("Digest realm=\"r\", nonce=\"n\", qop=\"auth\"").run("data");

    Map<String, String> sent =
        Pattern.compile("(\\w+)=\"?([^\",]*)")
            .matcher(server.last().header("Authorization"))
            .results()
            .collect(Collectors.toMap(field -> field.group(1), field -> field.group(2)));
    assertThat(sent.get("response"))
        .isEqualTo(
            md5(
                md5("ann:r:pw"),
                "n",
                sent.get("nc"),
                sent.get("cnonce"),
                "auth",
                md5("POST:/guarded")));
    assertThat(server.last().body().text()).isEqualTo("data");
  }

  private static String md5(String... fields) throws NoSuchAlgorithmException {
    return HexFormat.of()
        .formatHex(
            MessageDigest.getInstance("MD5").digest(String.join(":", fields).getBytes(UTF_8)));
  }

  @Test
  void neverGivesADigestPasswordToABasicChallenge() throws IOException {
    assertThat(withDigest("Basic realm=\"r\"").run("").relationships()).containsExactly("No Retry");
  }

  /** The token endpoint gives the answers in turn, with 400 for one that is an error. */
  private StepTester withTokens(String path, String provider, String step, String... answers) {
    Queue<String> waiting = new ArrayDeque<>(List.of(answers));
    server.on(
        "/token",
        exchange -> {
          String answer = waiting.remove().replace('\'', '"');
          TestServer.answer(exchange, answer.contains("error") ? 400 : 200, answer.getBytes(UTF_8));
        });
    InstantSource time = () -> now;
    return invoking(path, "Request OAuth2 Access Token Provider: tokens", step)
        .clock(time.withZone(ZoneOffset.UTC))
        .service(
            "tokens",
            AccessTokenProvider.SPEC,
            "Authorization Server URL: " + server.url("/token") + "\n" + provider);
  }

  private String[] form(int request) throws IOException {
    return server.seen.get(request).body().text().split("&", -1);
  }

  @Test
  void keepsATokenUntilJustBeforeItExpires() throws IOException {
    StepTester step =
        withTokens(
            "/",
            CLIENT + "\nScope: a b\nFORM.tenant: t",
            "",
            "{'access_token': 'one', 'expires_in': '100'}",
            "{'access_token': 'two'}");

    step.run("");
    now = now.plusSeconds(89);
    step.run("");
    assertThat(server.last().header("Authorization")).isEqualTo("Bearer one");
    now = now.plusSeconds(1);
    step.run("");

    assertThat(server.last().header("Authorization")).isEqualTo("Bearer two");
    assertThat(form(0))
        .containsExactlyInAnyOrder(
            "grant_type=client_credentials",
            "client_id=id",
            "client_secret=s%26cret",
            "scope=a%20b",
            "tenant=t");
  }

  @Test
  void refreshesAndLogsInAgainWhenTheRefreshTokenIsRefused() throws IOException {
    StepTester step =
        withTokens(
            "/",
            "Username: ann\nPassword: pw\nClient ID: id\nClient Secret: cs\n"
                + "Client Authentication Strategy: BASIC_AUTHENTICATION",
            "",
            "{'access_token': 'one', 'expires_in': 0, 'refresh_token': 'r1'}",
            "{'error': 'invalid_grant'}",
            "{'access_token': 'two'}");

    step.run("");
    step.run("");

    assertThat(server.seen.getFirst().header("Authorization")).isEqualTo("Basic aWQ6Y3M=");
    assertThat(form(2)).containsOnly("grant_type=refresh_token", "refresh_token=r1");
    assertThat(form(3)).containsOnly("grant_type=password", "username=ann", "password=pw");
    assertThat(server.last().header("Authorization")).isEqualTo("Bearer two");
  }

  @Test
  void followsARotatedRefreshToken() throws IOException {
    StepTester step =
        withTokens(
            "/",
            "Grant Type: refresh_token\nRefresh Token: r0",
            "",
            "{'access_token': 'one', 'expires_in': 0, 'refresh_token': 'r1'}",
            "{'access_token': 'two'}");

    step.run("");
    step.run("");

    assertThat(form(0)).contains("refresh_token=r0");
    assertThat(form(2)).contains("refresh_token=r1");
  }

  @Test
  void triesOnceMoreWithANewTokenAndShowsNeither() throws IOException {
    server.on(
        "/api",
        exchange ->
            TestServer.answer(
                exchange, 401, server.last().header("Authorization").getBytes(UTF_8)));

    Outcome outcome =
        withTokens(
                "/api",
                CLIENT,
                "OAuth2 Access Token Refresh Strategy: ON_UNAUTHORIZED_RESPONSE",
                "{'access_token': 'token-1'}",
                "{'access_token': 'token-2'}")
            .run("");

    assertThat(server.last().header("Authorization")).isEqualTo("Bearer token-2");
    assertThat(outcome.only("No Retry").attribute("invokehttp.response.body"))
        .isEqualTo("Bearer ****");
  }

  @Test
  void blamesNoDataWhenThereIsNoToken() {
    StepTester step =
        withTokens("/", CLIENT, "", "{'error': 'invalid_client'}", "access_token=leaked");

    assertThatThrownBy(() -> step.run(""))
        .isInstanceOf(UnavailableException.class)
        .hasMessageContaining("invalid_client");
    assertThatThrownBy(() -> step.run(""))
        .isInstanceOf(UnavailableException.class)
        .hasMessageNotContainingAny("leaked", "access_token");
  }

  @Test
  void refusesAGrantThatLacksItsCredentials() {
    assertThatThrownBy(withTokens("/", "Client ID: id", "")::step)
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("Username");
  }
}
