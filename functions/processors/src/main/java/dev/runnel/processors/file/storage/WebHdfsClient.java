package dev.runnel.processors.file.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.runnel.api.UnavailableException;
import dev.runnel.api.content.Content;
import dev.runnel.records.BadDataException;
import dev.runnel.records.jsonpath.Json;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.io.entity.InputStreamEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** The HTTP side of WebHDFS: addresses, the redirect to a data node, and error documents. */
final class WebHdfsClient implements Closeable {
  /** The cluster answered with one of Hadoop's exceptions. */
  static final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    private final String cluster;
    private final String exceptionClass;

    private Refusal(String cluster, String exceptionClass, String message) {
      super(message, null, false, false);
      this.cluster = cluster;
      this.exceptionClass = exceptionClass;
    }

    boolean is(String simpleName) {
      return exceptionClass.endsWith("." + simpleName);
    }

    IOException fault() {
      return HdfsFaults.of(cluster, exceptionClass, getMessage());
    }
  }

  private record Answer(int status, @Nullable String location, JsonNode body) {}

  private static final int LARGEST_ANSWER = 1 << 20;
  private static final int CONNECTIONS = 64;

  private final String cluster;
  private final boolean secure;
  private final String prefix;
  private final String user;
  private final CloseableHttpClient http;

  WebHdfsClient(URI address) {
    secure = address.getScheme().equals("swebhdfs");
    int usualPort = secure ? 9871 : 9870;
    String host = address.getHost() + ":" + (address.getPort() < 0 ? usualPort : address.getPort());
    cluster = address.getScheme() + "://" + host;
    prefix = (secure ? "https://" : "http://") + host + "/webhdfs/v1";
    user =
        Optional.ofNullable(address.getUserInfo())
            .or(() -> Optional.ofNullable(System.getenv("HADOOP_USER_NAME")))
            .orElseGet(() -> System.getProperty("user.name"));
    http =
        HttpClients.createMinimal(
            PoolingHttpClientConnectionManagerBuilder.create()
                .useSystemProperties()
                .setMaxConnPerRoute(CONNECTIONS)
                .setMaxConnTotal(CONNECTIONS)
                .setDefaultConnectionConfig(
                    ConnectionConfig.custom()
                        .setConnectTimeout(Timeout.ofSeconds(10))
                        .setSocketTimeout(Timeout.ofSeconds(60))
                        .setValidateAfterInactivity(TimeValue.ofSeconds(1))
                        .build())
                .build());
  }

  /** An operation that the name node performs itself. */
  JsonNode call(String method, String path, Map<String, String> parameters)
      throws IOException, Refusal {
    return successful(exchange(new BasicClassicHttpRequest(method, url(path, parameters))));
  }

  /** Asks the name node where the content should go, and sends it there. */
  void upload(String method, String path, Map<String, String> parameters, Content content)
      throws IOException, Refusal {
    Answer redirect = exchange(new BasicClassicHttpRequest(method, url(path, parameters)));
    if (redirect.status() != 307 || redirect.location() == null) {
      throw unexpected(redirect);
    }
    ClassicHttpRequest request = new BasicClassicHttpRequest(method, dataNode(redirect.location()));
    try (InputStream in = content.open()) {
      request.setEntity(
          new InputStreamEntity(in, content.size(), ContentType.APPLICATION_OCTET_STREAM));
      successful(exchange(request));
    }
  }

  private URI dataNode(String location) throws UnavailableException {
    try {
      URI node = new URI(location);
      if (node.getHost() != null && (secure ? "https" : "http").equals(node.getScheme())) {
        return node;
      }
      throw new UnavailableException(
          cluster + " redirects to another protocol; check the cluster's dfs.http.policy", null);
    } catch (URISyntaxException e) {
      throw new UnavailableException(cluster + " redirects to a malformed address", e);
    }
  }

  private URI url(String path, Map<String, String> parameters) {
    StringBuilder url = new StringBuilder(prefix).append(encode(path).replace("%2F", "/"));
    url.append("?user.name=").append(encode(user));
    parameters.forEach(
        (name, value) -> url.append('&').append(name).append('=').append(encode(value)));
    return URI.create(url.toString());
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private Answer exchange(ClassicHttpRequest request) throws UnavailableException {
    try {
      return http.execute(request, WebHdfsClient::read);
    } catch (IOException e) {
      String reason = requireNonNullElse(e.getMessage(), e.getClass().getSimpleName());
      throw new UnavailableException(cluster + " is unavailable: " + reason, e);
    }
  }

  private static Answer read(ClassicHttpResponse response) throws IOException {
    Header location = response.getFirstHeader("Location");
    JsonNode body = MissingNode.getInstance();
    if (response.getEntity() != null) {
      byte[] bytes = response.getEntity().getContent().readNBytes(LARGEST_ANSWER);
      try {
        body = bytes.length == 0 ? body : Json.parse(new String(bytes, UTF_8));
      } catch (BadDataException _) {
        // A page from a proxy or from another service. It is no fault of the FlowFile's.
      }
    }
    return new Answer(response.getCode(), location == null ? null : location.getValue(), body);
  }

  private JsonNode successful(Answer answer) throws IOException, Refusal {
    if (answer.status() / 100 != 2) {
      throw unexpected(answer);
    }
    return answer.body();
  }

  private Refusal unexpected(Answer answer) throws UnavailableException {
    JsonNode remote = answer.body().path("RemoteException");
    if (remote.isObject()) {
      return new Refusal(
          cluster, remote.path("javaClassName").asText(), remote.path("message").asText());
    }
    throw notWebHdfs(answer.status());
  }

  UnavailableException notWebHdfs(int status) {
    String advice =
        status == 401
            ? "Kerberos is not supported"
            : "check that this is the name node's HTTP port";
    return new UnavailableException(
        cluster + " does not answer as WebHDFS does (status " + status + "); " + advice, null);
  }

  @Override
  public void close() throws IOException {
    http.close();
  }
}
