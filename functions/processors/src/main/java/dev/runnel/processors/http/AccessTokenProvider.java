package dev.runnel.processors.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.runnel.api.Secrets;
import dev.runnel.api.UnavailableException;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.ServiceSpec;
import dev.runnel.records.BadDataException;
import dev.runnel.records.jsonpath.Json;
import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Fetches OAuth 2.0 access tokens, and keeps each until it is about to expire. */
public final class AccessTokenProvider implements Closeable {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
  private static final Duration TIMEOUT = Duration.ofSeconds(30);
  private static final Duration UNSTATED_LIFE = Duration.ofMinutes(5);
  private static final Duration LONGEST_LIFE = Duration.ofDays(365);
  private static final Duration LONGEST_MARGIN = Duration.ofSeconds(30);

  private static final Property<Duration> REFRESH_WINDOW =
      Property.period("Refresh Window")
          .alsoNamed("refresh-window")
          .describedAs(
              "How long before its end a token is replaced."
                  + " The least is a tenth of its life, up to 30 seconds.")
          .withDefault("0 s")
          .withEnvironment();

  public static final ServiceSpec SPEC =
      ServiceSpec.named("StandardOauth2AccessTokenProvider")
          .summary("Fetches OAuth 2.0 access tokens for InvokeHTTP.")
          .properties(TokenRequests.PROPERTIES)
          .properties(
              REFRESH_WINDOW,
              SslContextService.SERVICE,
              ProxyConfiguration.SERVICE,
              Property.withoutEffect("HTTP Protocols"))
          .example(
              """
              Authorization Server URL: https://login.example.com/oauth/token
              Grant Type: Client Credentials
              Client ID: runnel
              Client Secret: "#{client-secret}"
              """)
          .build(AccessTokenProvider.class, AccessTokenProvider::new);

  private final TokenRequests requests;
  private final Duration refreshWindow;
  private final Client client;
  private final Clock clock;
  private final Secrets secrets;
  private @Nullable String accessToken;
  private @Nullable String refreshToken;
  private Instant replaceAt = Instant.MIN;

  private AccessTokenProvider(Config config) {
    requests = new TokenRequests(config);
    refreshWindow = config.get(REFRESH_WINDOW);
    clock = config.clock();
    secrets = config.host().secrets();
    client =
        new Client(
            new ClientSettings(
                CONNECT_TIMEOUT,
                TIMEOUT,
                TIMEOUT,
                TIMEOUT,
                config.get(SslContextService.SERVICE),
                ProxyConfiguration.of(config),
                /* keepsCookies= */ false,
                // The credentials are in the body, which a redirect would carry anywhere.
                /* followsRedirects= */ false,
                /* readsBodies= */ true));
  }

  /**
   * A token that has not expired.
   *
   * @throws UnavailableException if there is none to be had, which is never the data's fault
   */
  public synchronized String accessToken() throws UnavailableException {
    if (accessToken == null || !clock.instant().isBefore(replaceAt)) {
      try {
        accessToken = fetch();
      } catch (UnavailableException e) {
        throw e;
      } catch (IOException | BadDataException e) {
        throw unavailable(String.valueOf(e.getMessage()));
      }
    }
    return accessToken;
  }

  /** Gives up a token that a server has refused, unless another thread has done so already. */
  public synchronized void discard(String refused) {
    if (refused.equals(accessToken)) {
      accessToken = null;
    }
  }

  private String fetch() throws IOException {
    Instant asked = clock.instant();
    Reply reply = refreshToken == null ? null : client.send(requests.refreshing(refreshToken));
    if (reply == null || reply.status() == 400 || reply.status() == 401) {
      refreshToken = null;
      reply = client.send(requests.granting());
    }
    JsonNode answer = members(reply);
    String token = answer.path("access_token").asText("");
    if (!reply.isSuccess() || !token.matches("[!-~]+")) {
      throw unavailable(refusal(reply, answer)).notBefore(reply.retryAfter(clock));
    }
    if (answer.path("refresh_token").isTextual()) {
      refreshToken = answer.path("refresh_token").asText();
    }
    long seconds = answer.path("expires_in").asLong(UNSTATED_LIFE.toSeconds());
    Duration life = Duration.ofSeconds(Math.clamp(seconds, 0, LONGEST_LIFE.toSeconds()));
    // A token that expires on its way would get good data refused.
    long margin = Math.min(life.toMillis() / 10, LONGEST_MARGIN.toMillis());
    replaceAt = asked.plus(life).minusMillis(Math.max(margin, refreshWindow.toMillis()));
    return token;
  }

  /** A body that is not JSON has none. Nothing of it is quoted, as it may hold a token. */
  private static JsonNode members(Reply reply) throws IOException {
    try {
      return Json.parse(reply.body().size() <= Content.MEMORY_LIMIT ? reply.body().text() : "{}");
    } catch (BadDataException _) {
      return Json.parse("{}");
    }
  }

  private static String refusal(Reply reply, JsonNode answer) {
    return reply.request().url().origin()
        + " answered "
        + reply.statusLine()
        + (answer.has("error") ? ", " + BadDataException.quote(answer.path("error").asText()) : "")
        + ", with no token; check the URL and the credentials";
  }

  private UnavailableException unavailable(String reason) {
    return new UnavailableException(secrets.redact("cannot get an access token: " + reason), null);
  }

  @Override
  public void close() throws IOException {
    client.close();
  }
}
