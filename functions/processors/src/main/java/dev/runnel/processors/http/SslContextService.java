package dev.runnel.processors.http;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.ServiceSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** The certificates to trust, and the key to prove who we are. Files are read on first use. */
public final class SslContextService {
  /** The three properties that name one file. */
  private record StoreProperties(
      Property<Optional<Path>> file,
      Property<Optional<String>> password,
      Property<KeyStoreFile.Format> format) {
    static StoreProperties named(String store, String purpose) {
      return new StoreProperties(
          Property.of(store + " Filename", "file", Path::of)
              .describedAs(purpose)
              .withEnvironment()
              .optional(),
          Property.text(store + " Password")
              .describedAs("The password of that file.")
              .sensitive()
              .optional(),
          Property.choice(
                  store + " Type",
                  option("PKCS12", KeyStoreFile.Format.PKCS12),
                  option("JKS", KeyStoreFile.Format.JKS),
                  option("PEM", KeyStoreFile.Format.PEM))
              .describedAs("The format of that file.")
              .withDefault("PKCS12"));
    }

    Optional<KeyStoreFile> in(Config config) {
      return config
          .get(file)
          .map(path -> new KeyStoreFile(path, config.get(format), config.get(password)));
    }
  }

  private static final StoreProperties KEYS =
      StoreProperties.named("Keystore", "Our key and its certificates, for servers that ask.");

  private static final StoreProperties TRUST =
      StoreProperties.named("Truststore", "The certificates to trust, in place of Java's own.");

  private static final Property<Optional<String>> KEY_PASSWORD =
      Property.text("Key Password")
          .alsoNamed("key-password")
          .describedAs("The password of the key, if it is not that of the keystore.")
          .sensitive()
          .optional();

  private static final Property<List<String>> PROTOCOLS =
      Property.choice(
              "TLS Protocol",
              option("TLS", List.of("TLSv1.3", "TLSv1.2"), "SSL"),
              option("TLSv1.3", List.of("TLSv1.3")),
              option("TLSv1.2", List.of("TLSv1.2")))
          .alsoNamed("SSL Protocol")
          .describedAs("The version to speak. TLS means 1.3 or 1.2.")
          .withDefault("TLS");

  /** How a step or service names this one. */
  static final Property<Optional<SslContextService>> SERVICE =
      Property.service("SSL Context Service", SslContextService.class)
          .alsoNamed("ssl-context-service")
          .describedAs("The certificates for https. Without it, Java's own are trusted.")
          .optional();

  public static final ServiceSpec SPEC =
      ServiceSpec.named("StandardSSLContextService")
          .alsoNamed("StandardRestrictedSSLContextService")
          .summary("Holds the certificates to trust, and a client's key, for TLS.")
          .properties(KEYS.file(), KEYS.password(), KEY_PASSWORD, KEYS.format())
          .properties(TRUST.file(), TRUST.password(), TRUST.format(), PROTOCOLS)
          .example(
              """
              Truststore Filename: /etc/tls/ca.crt
              Truststore Type: PEM
              """)
          .build(SslContextService.class, SslContextService::new);

  private final Optional<KeyStoreFile> keys;
  private final Optional<KeyStoreFile> trust;
  private final String keyPassword;
  private final List<String> protocols;
  private @Nullable SSLContext context;

  private SslContextService(Config config) {
    keys = KEYS.in(config);
    trust = TRUST.in(config);
    keyPassword = config.get(KEY_PASSWORD).or(() -> config.get(KEYS.password())).orElse("");
    protocols = config.get(PROTOCOLS);
    if (keys.isEmpty() && trust.isEmpty()) {
      throw new ConfigException(
          TRUST.file(), "the service has no file; give it a truststore, a keystore or both");
    }
  }

  /** The versions of TLS that a socket may speak. */
  public List<String> protocols() {
    return protocols;
  }

  /**
   * The context, made on the first call that succeeds.
   *
   * @throws SSLException if a file cannot be read
   */
  public synchronized SSLContext context() throws IOException {
    if (context == null) {
      try {
        SSLContext made = SSLContext.getInstance("TLS");
        made.init(keyManagers(), trustManagers(), null);
        context = made;
      } catch (GeneralSecurityException e) {
        throw new SSLException("the keystore's key cannot be used: " + e.getMessage(), e);
      }
    }
    return context;
  }

  private KeyManager @Nullable [] keyManagers() throws IOException, GeneralSecurityException {
    if (keys.isEmpty()) {
      return null;
    }
    KeyManagerFactory factory =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    factory.init(keys.get().loadKeys(keyPassword), keyPassword.toCharArray());
    return factory.getKeyManagers();
  }

  private TrustManager @Nullable [] trustManagers() throws IOException, GeneralSecurityException {
    if (trust.isEmpty()) {
      return null;
    }
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(trust.get().loadTrusted());
    return factory.getTrustManagers();
  }
}
