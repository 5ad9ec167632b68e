package dev.runnel.processors.http;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.Setting;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How a {@link Client} connects. A time-out of zero never ends. */
record ClientSettings(
    Duration connectTimeout,
    Duration readTimeout,
    Duration writeTimeout,
    Duration idleTimeout,
    Optional<SslContextService> tls,
    ProxyConfiguration proxy,
    boolean keepsCookies,
    boolean followsRedirects,
    boolean readsBodies) {

  private static final Property<Duration> CONNECT_TIMEOUT =
      Property.period("Connection Timeout")
          .describedAs("How long to wait for a connection.")
          .withDefault("5 secs");

  private static final Property<Duration> READ_TIMEOUT =
      Property.period("Socket Read Timeout")
          .alsoNamed("Read Timeout")
          .describedAs("How long the server may stay silent.")
          .withDefault("15 secs");

  private static final Property<Duration> WRITE_TIMEOUT =
      Property.period("Socket Write Timeout")
          .describedAs("How long the server may leave the body unread.")
          .withDefault("15 secs");

  private static final Property<Duration> IDLE_TIMEOUT =
      Property.period("Socket Idle Timeout")
          .alsoNamed("idle-timeout", "Idle Timeout")
          .describedAs("How long a connection may lie unused and still be used again.")
          .withDefault("5 mins");

  private static final Property<Boolean> KEEPS_COOKIES =
      Property.choice(
              "Response Cookie Strategy", option("DISABLED", false), option("ACCEPT_ALL", true))
          .alsoNamed("cookie-strategy", "Cookie Strategy")
          .describedAs("Keeps the cookies that servers set, in memory, and sends them back.")
          .withDefault("DISABLED");

  private static final Property<Boolean> FOLLOWS_REDIRECTS =
      Property.flag("Response Redirects Enabled")
          .alsoNamed("Follow Redirects")
          .describedAs("Follows redirects. Credentials are not sent on to another server.")
          .withDefault("true");

  private static final Property<Boolean> IGNORES_BODIES =
      Property.flag("Response Body Ignored")
          .alsoNamed("ignore-response-content", "Ignore response's content")
          .describedAs("Discards the response's body.")
          .withDefault("false");

  /** Those of InvokeHTTP. */
  static final List<Setting> PROPERTIES =
      Stream.concat(
              Stream.of(
                  CONNECT_TIMEOUT,
                  READ_TIMEOUT,
                  WRITE_TIMEOUT,
                  IDLE_TIMEOUT,
                  Property.withoutEffect(
                      "Socket Idle Connections", "max-idle-connections", "Max Idle Connections"),
                  Property.withoutEffect("HTTP/2 Disabled", "disable-http2", "Disable HTTP/2"),
                  KEEPS_COOKIES,
                  FOLLOWS_REDIRECTS,
                  IGNORES_BODIES,
                  SslContextService.SERVICE,
                  ProxyConfiguration.SERVICE),
              ProxyConfiguration.PROPERTIES.stream())
          .toList();

  static ClientSettings of(Config config) {
    return new ClientSettings(
        config.get(CONNECT_TIMEOUT),
        config.get(READ_TIMEOUT),
        config.get(WRITE_TIMEOUT),
        config.get(IDLE_TIMEOUT),
        config.get(SslContextService.SERVICE),
        ProxyConfiguration.of(config),
        config.get(KEEPS_COOKIES),
        config.get(FOLLOWS_REDIRECTS),
        !config.get(IGNORES_BODIES));
  }
}
