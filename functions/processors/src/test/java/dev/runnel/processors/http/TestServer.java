package dev.runnel.processors.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.runnel.api.content.Content;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A server on loopback that remembers what it was asked, and answers "ok" unless told more. */
final class TestServer implements AutoCloseable {
  static final InetSocketAddress LOOPBACK =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  record Seen(String method, String target, com.sun.net.httpserver.Headers headers, Content body) {
    String header(String name) {
      return headers.getFirst(name);
    }
  }

  final List<Seen> seen = new CopyOnWriteArrayList<>();

  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final HttpServer server;

  TestServer() {
    this(null);
  }

  TestServer(HttpsConfigurator tls) {
    try {
      server = tls == null ? HttpServer.create(LOOPBACK, 128) : HttpsServer.create(LOOPBACK, 128);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (server instanceof HttpsServer secure) {
      secure.setHttpsConfigurator(tls);
    }
    server.setExecutor(threads);
    on("/", 200, "ok");
    server.start();
  }

  void on(String path, int status, String body, String... headers) {
    on(path, exchange -> answer(exchange, status, body.getBytes(UTF_8), headers));
  }

  void on(String path, HttpHandler handler) {
    server.createContext(
        path,
        exchange -> {
          seen.add(
              new Seen(
                  exchange.getRequestMethod(),
                  exchange.getRequestURI().toString(),
                  exchange.getRequestHeaders(),
                  Content.of(exchange.getRequestBody().readAllBytes())));
          handler.handle(exchange);
        });
  }

  /** Each header is written "Name: value". */
  static void answer(HttpExchange exchange, int status, byte[] body, String... headers)
      throws IOException {
    try (exchange) {
      for (String header : headers) {
        String[] halves = header.split(": ", 2);
        exchange.getResponseHeaders().add(halves[0], halves[1]);
      }
      exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
      exchange.getResponseBody().write(body);
    }
  }

  int port() {
    return server.getAddress().getPort();
  }

  String url(String target) {
    return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:" + port() + target;
  }

  Seen last() {
    return seen.getLast();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
