package dev.runnel.processors.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;

/** A CONNECT and SOCKS 5 proxy for one connection, which it always relays to one loopback port. */
final class Tunnel implements AutoCloseable {
  private static final int SOCKS = 5;

  /** The protocol, and the address that the client asked for. */
  final CompletableFuture<String> asked = new CompletableFuture<>();

  private final ServerSocket listener = new ServerSocket();

  Tunnel(int targetPort) throws IOException {
    listener.bind(TestServer.LOOPBACK);
    Thread.startVirtualThread(() -> serve(targetPort));
  }

  int port() {
    return listener.getLocalPort();
  }

  private void serve(int targetPort) {
    try (Socket client = listener.accept();
        Socket target = new Socket(InetAddress.getLoopbackAddress(), targetPort)) {
      DataInputStream in = new DataInputStream(client.getInputStream());
      OutputStream out = client.getOutputStream();
      asked.complete(in.read() == SOCKS ? greetSocks(in, out) : greetConnect(in, out));
      Thread.startVirtualThread(() -> relay(target, client));
      relay(client, target);
    } catch (IOException e) {
      asked.completeExceptionally(e);
    }
  }

  private static String greetSocks(DataInputStream in, OutputStream out) throws IOException {
    in.skipNBytes(in.read());
    out.write(new byte[] {SOCKS, 0});
    in.skipNBytes(4);
    String host = InetAddress.getByAddress(in.readNBytes(4)).getHostAddress();
    int port = in.readUnsignedShort();
    out.write(new byte[] {SOCKS, 0, 0, 1, 0, 0, 0, 0, 0, 0});
    return "SOCKS " + host + ":" + port;
  }

  private static String greetConnect(DataInputStream in, OutputStream out) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n") < 0) {
      head.append((char) in.readUnsignedByte());
    }
    out.write("HTTP/1.1 200 OK\r\n\r\n".getBytes(US_ASCII));
    return "HTTP " + head.toString().split(" ", 3)[1];
  }

  private static void relay(Socket from, Socket to) {
    try {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException _) {
      // One end hung up, which is how a tunnel ends.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
