package dev.runnel.processors.database;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A loopback relay in front of a test server, which can stage an outage. */
public final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final String serverUrl;
  private final URI server;
  private volatile boolean down;

  public Relay(String serverUrl) throws IOException {
    this.serverUrl = serverUrl;
    server = URI.create(serverUrl.substring("jdbc:".length()));
    Thread.startVirtualThread(this::accept);
  }

  /** The JDBC URL that leads through the relay. */
  public String url() {
    return serverUrl.replace(server.getAuthority(), "127.0.0.1:" + listener.getLocalPort());
  }

  /** Breaks every connection, and each new one until {@link #restore}. */
  public void cut() throws IOException {
    down = true;
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  public void restore() {
    down = false;
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        if (down) {
          client.close();
        } else {
          Socket upstream = new Socket(server.getHost(), server.getPort());
          sockets.addAll(List.of(client, upstream));
          Thread.startVirtualThread(() -> copy(client, upstream));
          Thread.startVirtualThread(() -> copy(upstream, client));
        }
      }
    } catch (IOException _) {
      // The relay was closed.
    }
  }

  private static void copy(Socket from, Socket to) {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException _) {
      // One side hung up, and now both have.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
  }
}
