package dev.runnel.engine.plan;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.runnel.engine.Causes;
import dev.runnel.engine.flow.InvalidFlowException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Serves a folder of sample answers on loopback, so that a flow can run without its real API. */
final class SampleServer implements AutoCloseable {
  private final Path folder;
  private final HttpServer server;

  private SampleServer(Path folder) throws IOException {
    this.folder = folder.toRealPath();
    server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/", this::answer);
    server.start();
  }

  static SampleServer start(Path folder) {
    try {
      return new SampleServer(folder);
    } catch (IOException e) {
      throw new InvalidFlowException("runnel: cannot serve " + folder + ": " + Causes.describe(e));
    }
  }

  String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** {@code /now?key=x} is answered with the file {@code now}, or else {@code now.json}. */
  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String name = "." + exchange.getRequestURI().getPath();
      for (Path file : List.of(folder.resolve(name), folder.resolve(name + ".json"))) {
        if (Files.isRegularFile(file) && file.toRealPath().startsWith(folder)) {
          if (file.toString().endsWith(".json")) {
            exchange.getResponseHeaders().set("Content-Type", "application/json");
          }
          exchange.sendResponseHeaders(200, Files.size(file));
          Files.copy(file, exchange.getResponseBody());
          return;
        }
      }
      exchange.sendResponseHeaders(404, -1);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
