package dev.runnel.processors.http;

import dev.runnel.api.content.Content;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.util.Map;
import java.util.Objects;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocket;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.auth.StandardAuthScheme;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.classic.ExecChain;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.ChainElement;
import org.apache.hc.client5.http.impl.auth.BasicCredentialsProvider;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClientBuilder;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.io.HttpClientConnectionManager;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.NoHttpResponseException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.net.URIAuthority;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** A pool of connections, on Apache HttpClient, over which single requests are exchanged. */
final class Connections implements Closeable {
  /** Connections are opened only as they are needed, so a step's concurrency is the real limit. */
  private static final int MOST_CONNECTIONS = 1024;

  private static final int MOST_HEADERS = 256;
  private static final int LONGEST_HEADER = 1 << 16;
  private static final String CONNECTED = "runnel.connected";

  private final ClientSettings settings;
  private final CloseableHttpClient client;
  private @Nullable TlsSocketStrategy tls;

  Connections(ClientSettings settings) {
    this.settings = settings;
    HttpClientBuilder builder =
        HttpClientBuilder.create()
            .setConnectionManager(pool())
            .setDefaultRequestConfig(
                RequestConfig.custom()
                    .setConnectionRequestTimeout(Timeout.DISABLED)
                    .setConnectionKeepAlive(TimeValue.of(settings.idleTimeout()))
                    .setProtocolUpgradeEnabled(false)
                    .build())
            .addExecInterceptorAfter(
                ChainElement.CONNECT.name(), CONNECTED, Connections::markConnected)
            .setUserAgent("Runnel")
            .disableAutomaticRetries()
            .disableRedirectHandling()
            .disableContentCompression()
            .disableConnectionState();
    if (!settings.keepsCookies()) {
      builder.disableCookieManagement();
    }
    if (settings.proxy().type() == Proxy.Type.HTTP) {
      builder.setProxy(new HttpHost(settings.proxy().host(), settings.proxy().port()));
    }
    client = builder.build();
  }

  private HttpClientConnectionManager pool() {
    ProxyConfiguration proxy = settings.proxy();
    return PoolingHttpClientConnectionManagerBuilder.create()
        .setMaxConnTotal(MOST_CONNECTIONS)
        .setMaxConnPerRoute(MOST_CONNECTIONS)
        .setTlsSocketStrategy(this::secure)
        .setConnectionFactory(
            ManagedHttpClientConnectionFactory.builder()
                .http1Config(
                    Http1Config.custom()
                        .setMaxHeaderCount(MOST_HEADERS)
                        .setMaxLineLength(LONGEST_HEADER)
                        .build())
                .build())
        .setDefaultSocketConfig(
            SocketConfig.custom()
                .setSoTimeout(Timeout.of(settings.readTimeout()))
                .setSocksProxyAddress(
                    proxy.type() == Proxy.Type.SOCKS
                        ? InetSocketAddress.createUnresolved(proxy.host(), proxy.port())
                        : null)
                .build())
        .setDefaultConnectionConfig(
            ConnectionConfig.custom()
                .setConnectTimeout(Timeout.of(settings.connectTimeout()))
                .setSocketTimeout(Timeout.of(settings.readTimeout()))
                .setValidateAfterInactivity(TimeValue.ofSeconds(1))
                .build())
        .build();
  }

  private SSLSocket secure(
      Socket socket, String host, int port, @Nullable Object attachment, HttpContext context)
      throws IOException {
    return tls().upgrade(socket, host, port, attachment, context);
  }

  /** Loading trusted certificates is slow, and plain HTTP never needs them. */
  private synchronized TlsSocketStrategy tls() throws IOException {
    if (tls == null) {
      tls =
          settings.tls().isEmpty()
              ? DefaultClientTlsStrategy.createSystemDefault()
              : new DefaultClientTlsStrategy(
                  settings.tls().get().context(),
                  settings.tls().get().protocols().toArray(String[]::new),
                  null,
                  null,
                  null);
    }
    return tls;
  }

  private static ClassicHttpResponse markConnected(
      ClassicHttpRequest request, ExecChain.Scope scope, ExecChain chain)
      throws IOException, HttpException {
    scope.clientContext.setAttribute(CONNECTED, true);
    return chain.proceed(request, scope);
  }

  /**
   * Sends the request and reads the whole reply.
   *
   * @throws UnreachableException if no connection could be made
   */
  Reply exchange(Request request) throws IOException {
    try {
      return attempt(request);
    } catch (NoHttpResponseException e) {
      // Most often the server closed an idle connection just as it was taken from the pool.
      if (request.isIdempotent()) {
        return attempt(request);
      }
      throw e;
    }
  }

  private Reply attempt(Request request) throws IOException {
    HttpClientContext context = HttpClientContext.create();
    context.setCredentialsProvider(credentials(request));
    try {
      return client.execute(
          message(request), context, response -> reply(request, response, context));
    } catch (IOException e) {
      if (context.getAttribute(CONNECTED) != null) {
        throw e;
      }
      throw new UnreachableException(
          request.url(),
          e,
          e instanceof SSLException
              ? "check the server's certificate and the \"SSL Context Service\""
              : "check the address, and that the server is up");
    }
  }

  private HttpUriRequestBase message(Request request) throws IOException {
    // Set piece by piece, the target is sent exactly as it was encoded.
    HttpUriRequestBase message = new HttpUriRequestBase(request.method(), URI.create("/"));
    message.setScheme(request.url().scheme());
    message.setAuthority(new URIAuthority(bare(request.url().host()), request.url().port()));
    message.setPath(request.url().target());
    request.headers().forEach(message::addHeader);
    if (!message.containsHeader(Headers.ACCEPT_ENCODING)) {
      message.addHeader(Headers.ACCEPT_ENCODING, "gzip");
    }
    if (request.body() != null) {
      message.setEntity(new TimedEntity(request.body(), settings.writeTimeout(), message));
    }
    return message;
  }

  /** An IPv6 address without its brackets. */
  private static String bare(String host) {
    return host.startsWith("[") ? host.substring(1, host.length() - 1) : host;
  }

  private BasicCredentialsProvider credentials(Request request) {
    BasicCredentialsProvider all = new BasicCredentialsProvider();
    if (request.digest() != null) {
      all.setCredentials(
          new AuthScope(null, bare(request.url().host()), -1, null, StandardAuthScheme.DIGEST),
          credentials(request.digest()));
    }
    ProxyConfiguration proxy = settings.proxy();
    if (proxy.account() != null) {
      all.setCredentials(new AuthScope(proxy.host(), proxy.port()), credentials(proxy.account()));
    }
    return all;
  }

  private static UsernamePasswordCredentials credentials(Account account) {
    return new UsernamePasswordCredentials(account.user(), account.password().toCharArray());
  }

  private Reply reply(Request request, ClassicHttpResponse response, HttpClientContext context)
      throws IOException {
    Map<String, String> headers = Headers.empty();
    for (Header header : response.getHeaders()) {
      headers.merge(header.getName(), header.getValue(), (first, next) -> first + ", " + next);
    }
    HttpEntity entity = response.getEntity();
    SSLSession session = context.getSSLSession();
    return new Reply(
        request,
        response.getCode(),
        Objects.requireNonNullElse(response.getReasonPhrase(), ""),
        headers,
        entity == null || !settings.readsBodies()
            ? Content.empty()
            : Content.write(entity::writeTo),
        session == null ? null : session.getPeerPrincipal().getName());
  }

  @Override
  public void close() throws IOException {
    client.close();
  }
}
