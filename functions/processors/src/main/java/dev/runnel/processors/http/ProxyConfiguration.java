package dev.runnel.processors.http;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.ServiceSpec;
import dev.runnel.api.spec.Setting;
import java.net.Proxy;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The proxy that connections go through. */
public record ProxyConfiguration(
    Proxy.Type type, String host, int port, @Nullable Account account) {
  private static final ProxyConfiguration DIRECT =
      new ProxyConfiguration(Proxy.Type.DIRECT, "", 0, null);

  private static final Property<Proxy.Type> TYPE =
      Property.choice(
              "Proxy Type",
              option("DIRECT", Proxy.Type.DIRECT),
              option("HTTP", Proxy.Type.HTTP),
              option("SOCKS", Proxy.Type.SOCKS))
          .alsoNamed("proxy-type")
          .describedAs("The kind of proxy, or DIRECT for none.")
          .withDefault("DIRECT");

  private static final Property<Optional<String>> HOST =
      Property.text("Proxy Server Host")
          .alsoNamed("proxy-server-host", "Proxy Host")
          .describedAs("The proxy's name or address.")
          .withEnvironment()
          .optional();

  private static final Property<Optional<Integer>> PORT =
      Property.integer("Proxy Server Port", 1)
          .alsoNamed("proxy-server-port", "Proxy Port")
          .describedAs("The proxy's port.")
          .withEnvironment()
          .optional();

  private static final Property<Optional<String>> USER =
      Property.text("Proxy User Name")
          .alsoNamed("proxy-user-name", "Proxy Username", "invokehttp-proxy-user")
          .describedAs("The user, for an HTTP proxy that asks for one.")
          .acceptingSecrets()
          .withEnvironment()
          .optional();

  private static final Property<Optional<String>> PASSWORD =
      Property.text("Proxy User Password")
          .alsoNamed("proxy-user-password", "Proxy Password", "invokehttp-proxy-password")
          .describedAs("That user's password.")
          .sensitive()
          .optional();

  /** NiFi 1 had these on InvokeHTTP itself. */
  static final List<Setting> PROPERTIES = List.of(TYPE, HOST, PORT, USER, PASSWORD);

  /** How a step or service names this one. */
  static final Property<Optional<ProxyConfiguration>> SERVICE =
      Property.service("Proxy Configuration Service", ProxyConfiguration.class)
          .alsoNamed("proxy-configuration-service")
          .describedAs("The proxy to connect through.")
          .optional();

  public static final ServiceSpec SPEC =
      ServiceSpec.named("StandardProxyConfigurationService")
          .summary("Names an HTTP or SOCKS proxy.")
          .properties(PROPERTIES)
          .properties(Property.withoutEffect("SOCKS Version", "socks-version"))
          .example(
              """
              Proxy Type: HTTP
              Proxy Server Host: proxy.example.com
              Proxy Server Port: 3128
              """)
          .build(ProxyConfiguration.class, ProxyConfiguration::ofService);

  /** The service that is named, or else what the step's own properties say. */
  static ProxyConfiguration of(Config config) {
    return config
        .get(SERVICE)
        .orElseGet(() -> config.get(HOST).isEmpty() ? DIRECT : ofService(config));
  }

  private static ProxyConfiguration ofService(Config config) {
    if (!config.isSet(TYPE) && config.get(HOST).isPresent()) {
      return through(Proxy.Type.HTTP, config); // Whoever names a proxy means it to be used.
    }
    return config.get(TYPE) == Proxy.Type.DIRECT ? DIRECT : through(config.get(TYPE), config);
  }

  private static ProxyConfiguration through(Proxy.Type type, Config config) {
    String host =
        config
            .get(HOST)
            .map(String::strip)
            .filter(name -> name.matches("[\\w.:-]+"))
            .orElseThrow(
                () -> new ConfigException(HOST, "the proxy needs a host; give its bare name"));
    int port =
        config
            .get(PORT)
            .filter(number -> number <= 0xFFFF)
            .orElseThrow(
                () -> new ConfigException(PORT, "the proxy needs a port; give one up to 65535"));
    Optional<Account> account =
        config.get(USER).map(user -> new Account(user, config.get(PASSWORD).orElse("")));
    if (type == Proxy.Type.SOCKS && account.isPresent()) {
      throw new ConfigException(
          USER, "logging in to a SOCKS proxy is not supported; use an HTTP proxy");
    }
    return new ProxyConfiguration(type, host, port, account.orElse(null));
  }
}
