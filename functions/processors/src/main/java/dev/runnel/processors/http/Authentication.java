package dev.runnel.processors.http;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.Setting;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Sends InvokeHTTP's requests under its credentials: Basic, Digest or an access token. */
final class Authentication {
  private static final Property<Optional<String>> USER =
      Property.text("Request Username")
          .alsoNamed("Basic Authentication Username")
          .describedAs("The user, for Basic or Digest authentication.")
          .acceptingSecrets()
          .optional();

  private static final Property<Optional<String>> PASSWORD =
      Property.text("Request Password")
          .alsoNamed("Basic Authentication Password")
          .describedAs("That user's password.")
          .sensitive()
          .optional();

  private static final Property<Boolean> DIGEST =
      Property.flag("Request Digest Authentication Enabled")
          .alsoNamed("Digest Authentication", "Use Digest Authentication")
          .describedAs("Answers a Digest challenge instead of sending the password.")
          .withDefault("false");

  private static final Property<Optional<AccessTokenProvider>> TOKENS =
      Property.service("Request OAuth2 Access Token Provider", AccessTokenProvider.class)
          .alsoNamed("oauth2-access-token-provider", "OAuth2 Access Token provider")
          .describedAs("Gives the bearer token for each request.")
          .optional();

  private static final Property<Boolean> RENEWS_WHEN_REFUSED =
      Property.choice(
              "OAuth2 Access Token Refresh Strategy",
              option("ON_TOKEN_EXPIRATION", false),
              option("ON_UNAUTHORIZED_RESPONSE", true))
          .describedAs(
              "With ON_UNAUTHORIZED_RESPONSE, a 401 also gets a new token and one more try.")
          .withDefault("ON_TOKEN_EXPIRATION");

  static final List<Setting> PROPERTIES =
      List.of(USER, PASSWORD, DIGEST, TOKENS, RENEWS_WHEN_REFUSED);

  private final Optional<Account> account;
  private final boolean digest;
  private final Optional<AccessTokenProvider> tokens;
  private final boolean renewsWhenRefused;

  Authentication(Config config) {
    account = config.get(USER).map(user -> new Account(user, config.get(PASSWORD).orElse("")));
    digest = config.get(DIGEST);
    tokens = config.get(TOKENS);
    renewsWhenRefused = config.get(RENEWS_WHEN_REFUSED);
    if (account.isPresent() && tokens.isPresent()) {
      throw new ConfigException(
          USER, "a request cannot carry both a user and an access token; remove one of them");
    }
    if (account.isEmpty() && (digest || config.get(PASSWORD).isPresent())) {
      throw new ConfigException(
          digest ? DIGEST : PASSWORD, "there is no user to log in; set \"Request Username\"");
    }
    if (account.isPresent() && account.get().user().contains(":")) {
      throw new ConfigException(USER, "HTTP allows no colon in a user name; remove it");
    }
  }

  Reply send(Request request, Client client) throws IOException {
    if (tokens.isPresent()) {
      return sendWithToken(request, client, tokens.get());
    }
    if (account.isEmpty()) {
      return client.send(request);
    }
    return client.send(
        digest
            ? request.answeringDigestAs(account.get())
            : request.withHeader(Headers.AUTHORIZATION, "Basic " + account.get().encoded()));
  }

  private Reply sendWithToken(Request request, Client client, AccessTokenProvider provider)
      throws IOException {
    String token = provider.accessToken();
    Reply reply = client.send(bearing(token, request));
    if (reply.status() != 401 || !renewsWhenRefused) {
      return reply;
    }
    provider.discard(token);
    return client.send(bearing(provider.accessToken(), request));
  }

  private static Request bearing(String token, Request request) {
    return request.withHeader(Headers.AUTHORIZATION, "Bearer " + token);
  }
}
