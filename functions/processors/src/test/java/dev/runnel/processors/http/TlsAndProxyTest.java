package dev.runnel.processors.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import dev.runnel.api.UnavailableException;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One self-signed key serves the server and the client, and the server insists on it. */
class TlsAndProxyTest extends HttpTestBase {
  private static final String PASSWORD = "changeit";

  @TempDir static Path folder;
  private static TestServer secure;

  @BeforeAll
  static void startSecureServer() throws Exception {
    KeyStore store = generateKey();
    Certificate certificate = store.getCertificate("mykey");
    var key = store.getKey("mykey", PASSWORD.toCharArray());
    Files.writeString(
        folder.resolve("PEM"),
        pem("PRIVATE KEY", key.getEncoded()) + pem("CERTIFICATE", certificate.getEncoded()));
    KeyStore jks = KeyStore.getInstance("JKS");
    jks.load(null, null);
    jks.setKeyEntry("key", key, PASSWORD.toCharArray(), new Certificate[] {certificate});
    try (OutputStream out = Files.newOutputStream(folder.resolve("JKS"))) {
      jks.store(out, PASSWORD.toCharArray());
    }

    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, PASSWORD.toCharArray());
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    secure =
        new TestServer(
            new HttpsConfigurator(context) {
              @Override
              public void configure(HttpsParameters connection) {
                SSLParameters parameters = context.getDefaultSSLParameters();
                parameters.setNeedClientAuth(true);
                connection.setSSLParameters(parameters);
              }
            });
  }

  private static KeyStore generateKey() throws Exception {
    Path file = folder.resolve("PKCS12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=test"));
    command.addAll(List.of("-ext", "san=ip:127.0.0.1", "-storepass", PASSWORD));
    command.addAll(List.of("-keystore", file.toString()));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
  }

  private static String pem(String label, byte[] bytes) {
    return "-----BEGIN %s-----\n%s\n-----END %s-----\n"
        .formatted(label, Base64.getMimeEncoder().encodeToString(bytes), label);
  }

  @AfterAll
  static void stopSecureServer() {
    secure.close();
  }

  private StepTester secured(String url, String format, String password, String property) {
    String store = "%1$s Filename: %2$s\n%1$s Type: %3$s\n%1$s Password: %4$s\n";
    Path file = folder.resolve(format);
    return invoking(url, "SSL Context Service: tls", property)
        .service(
            "tls",
            SslContextService.SPEC,
            store.formatted("Keystore", file, format, password)
                + store.formatted("Truststore", file, format, password));
  }

  @ParameterizedTest
  @ValueSource(strings = {"PKCS12", "JKS", "PEM"})
  void provesItselfToAServerThatItTrusts(String format) throws IOException {
    Outcome outcome = secured(secure.url("/"), format, PASSWORD, "").run("");

    assertThat(outcome.text("Response")).isEqualTo("ok");
    assertThat(outcome.only("Response").attribute("invokehttp.remote.dn")).isEqualTo("CN=test");
  }

  @Test
  void sendsNothingToAServerThatItCannotVerify() {
    String otherName = "https://localhost:" + secure.port() + "/unverified";

    for (StepTester step :
        List.of(invoking(secure.url("/unverified")), secured(otherName, "PEM", PASSWORD, ""))) {
      assertThatThrownBy(() -> step.run(""))
          .isInstanceOf(UnavailableException.class)
          .hasMessageContaining("SSL Context Service");
    }
    assertThat(secure.seen).noneMatch(seen -> seen.target().equals("/unverified"));
  }

  @Test
  void namesTheStoreThatItCannotOpen() {
    assertThatThrownBy(() -> secured(secure.url("/"), "JKS", "mistaken", "").run(""))
        .isInstanceOf(UnavailableException.class)
        .hasMessageContaining(folder.resolve("JKS") + " cannot be read")
        .hasMessageNotContaining("mistaken");
  }

  private static String proxy(String type, int port) {
    return "Proxy Type: %s\nProxy Server Host: 127.0.0.1\nProxy Server Port: %s\n"
        .formatted(type, port);
  }

  @Test
  void logsInToAnHttpProxy() throws IOException {
    try (TestServer proxy = new TestServer()) {
      proxy.on(
          "/a",
          exchange ->
              TestServer.answer(
                  exchange,
                  proxy.last().header("Proxy-Authorization") == null ? 407 : 200,
                  new byte[0],
                  "Proxy-Authenticate: Basic realm=\"proxy\""));

      Outcome outcome =
          invoking("/a/b%2Fc?d=%26", "Proxy Configuration Service: proxy")
              .service(
                  "proxy",
                  ProxyConfiguration.SPEC,
                  proxy("HTTP", proxy.port()) + "Proxy User Name: id\nProxy User Password: cs")
              .run("");

      assertThat(outcome.relationships()).contains("Response");
      assertThat(proxy.last().target()).isEqualTo(server.url("/a/b%2Fc?d=%26"));
      assertThat(proxy.last().header("Proxy-Authorization")).isEqualTo("Basic aWQ6Y3M=");
      assertThat(server.seen).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"HTTP", "SOCKS"})
  void tunnelsTlsThroughAProxy(String type) throws Exception {
    try (Tunnel tunnel = new Tunnel(secure.port())) {
      Outcome outcome =
          secured(secure.url("/"), "PEM", PASSWORD, proxy(type, tunnel.port())).run("");

      assertThat(outcome.text("Response")).isEqualTo("ok");
      assertThat(tunnel.asked.get()).isEqualTo(type + " 127.0.0.1:" + secure.port());
    }
  }
}
