package dev.runnel.processors.http;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.content.Content;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.DynamicProperties;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** The requests of RFC 6749 that ask an authorisation server for a token. */
final class TokenRequests {
  private enum Grant {
    PASSWORD,
    CLIENT_CREDENTIALS,
    REFRESH_TOKEN
  }

  private static final String FORM_PREFIX = "FORM.";

  private static final Property<Url> URL =
      Property.of("Authorization Server URL", "URL", Url::parse)
          .alsoNamed("authorization-server-url")
          .describedAs("The server's token endpoint.")
          .acceptingSecrets()
          .withEnvironment();

  private static final Property<Boolean> CLIENT_IN_HEADER =
      Property.choice(
              "Client Authentication Strategy",
              option("REQUEST_BODY", false),
              option("BASIC_AUTHENTICATION", true))
          .alsoNamed("client-authentication-strategy")
          .describedAs("Where the client's id and secret are sent.")
          .withDefault("REQUEST_BODY");

  private static final Property<Grant> GRANT =
      Property.choice(
              "Grant Type",
              option("User Password", Grant.PASSWORD, "password"),
              option("Client Credentials", Grant.CLIENT_CREDENTIALS, "client_credentials"),
              option("Refresh Token", Grant.REFRESH_TOKEN, "refresh_token"))
          .alsoNamed("grant-type")
          .describedAs("What is exchanged for the first token.")
          .withDefault("User Password");

  private static final Property<Optional<String>> USER =
      field("Username", "service-user-name", "The user, for the User Password grant.");
  private static final Property<Optional<String>> PASSWORD =
      field("Password", "service-password", "That user's password.").sensitive();
  private static final Property<Optional<String>> REFRESH_TOKEN =
      field("Refresh Token", "refresh-token", "The token for the Refresh Token grant.").sensitive();
  private static final Property<Optional<String>> CLIENT_ID =
      field("Client ID", "client-id", "The name under which the server knows this client.");
  private static final Property<Optional<String>> CLIENT_SECRET =
      field("Client Secret", "client-secret", "The client's password.").sensitive();
  private static final Property<Optional<String>> SCOPE =
      field("Scope", "scope", "The permissions to ask for, with spaces between them.");
  private static final Property<Optional<String>> RESOURCE =
      field("Resource", "resource", "The address of the service that the token is for.");
  private static final Property<Optional<String>> AUDIENCE =
      field("Audience", "audience", "The name of the service that the token is for.");

  private static final DynamicProperties<String> MORE_FIELDS =
      DynamicProperties.like(
              Property.text(FORM_PREFIX + "name")
                  .describedAs("Another field of the request.")
                  .acceptingSecrets()
                  .withEnvironment())
          .named(name -> name.startsWith(FORM_PREFIX));

  static final List<Setting> PROPERTIES =
      List.of(
          URL,
          CLIENT_IN_HEADER,
          GRANT,
          USER,
          PASSWORD,
          REFRESH_TOKEN,
          CLIENT_ID,
          CLIENT_SECRET,
          SCOPE,
          RESOURCE,
          AUDIENCE,
          MORE_FIELDS);

  private final Url url;
  private final Map<String, String> headers = Headers.empty();
  private final Map<String, String> commonFields = new LinkedHashMap<>();
  private final Map<String, String> grantFields;

  TokenRequests(Config config) {
    url = config.get(URL);
    grantFields = grantFields(config);
    headers.put(Headers.CONTENT_TYPE, "application/x-www-form-urlencoded");
    headers.put(Headers.ACCEPT, "application/json");
    if (config.get(CLIENT_IN_HEADER)) {
      Account client = new Account(required(config, CLIENT_ID), required(config, CLIENT_SECRET));
      headers.put(Headers.AUTHORIZATION, "Basic " + client.encoded());
    } else {
      config.get(CLIENT_ID).ifPresent(id -> commonFields.put("client_id", id));
      config.get(CLIENT_SECRET).ifPresent(secret -> commonFields.put("client_secret", secret));
    }
    config.get(SCOPE).ifPresent(scope -> commonFields.put("scope", scope));
    config.get(RESOURCE).ifPresent(resource -> commonFields.put("resource", resource));
    config.get(AUDIENCE).ifPresent(audience -> commonFields.put("audience", audience));
    config
        .get(MORE_FIELDS)
        .forEach((name, value) -> commonFields.put(name.substring(FORM_PREFIX.length()), value));
  }

  private static Property<Optional<String>> field(String name, String stored, String description) {
    return Property.text(name)
        .alsoNamed(stored)
        .describedAs(description)
        .acceptingSecrets()
        .withEnvironment()
        .optional();
  }

  private static Map<String, String> grantFields(Config config) {
    return switch (config.get(GRANT)) {
      case PASSWORD ->
          Map.of(
              "grant_type", "password",
              "username", required(config, USER),
              "password", required(config, PASSWORD));
      case CLIENT_CREDENTIALS -> {
        required(config, CLIENT_ID);
        yield Map.of("grant_type", "client_credentials");
      }
      case REFRESH_TOKEN -> refreshFields(required(config, REFRESH_TOKEN));
    };
  }

  private static Map<String, String> refreshFields(String token) {
    return Map.of("grant_type", "refresh_token", "refresh_token", token);
  }

  private static String required(Config config, Property<Optional<String>> property) {
    return config
        .get(property)
        .orElseThrow(
            () ->
                new ConfigException(
                    property,
                    "\"" + property.name() + "\" is missing; set it, or change \"Grant Type\""));
  }

  /** Asks with the credentials that the flow gives. */
  Request granting() {
    return posting(grantFields);
  }

  /** Asks with a refresh token that the server gave earlier. */
  Request refreshing(String token) {
    return posting(refreshFields(token));
  }

  private Request posting(Map<String, String> fields) {
    StringJoiner form = new StringJoiner("&");
    for (Map<String, String> some : List.of(fields, commonFields)) {
      some.forEach(
          (name, value) ->
              form.add(
                  PercentEncoding.VALUE.encode(name) + "=" + PercentEncoding.VALUE.encode(value)));
    }
    return new Request(
        "POST", url, headers, new Request.Body(Content.of(form.toString()), false), null);
  }
}
