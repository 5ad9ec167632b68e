package dev.runnel.processors.http;

import dev.runnel.records.BadDataException;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sends requests and follows redirects. Nothing is set up until the first request. */
final class Client implements Closeable {
  private static final int MOST_REDIRECTS = 20;

  private final ClientSettings settings;
  private @Nullable Connections connections;

  Client(ClientSettings settings) {
    this.settings = settings;
  }

  /**
   * Gives the final reply, whatever its status, with its body decoded.
   *
   * @throws UnreachableException if no connection could be made
   * @throws BadDataException if the redirects lead nowhere, or the body cannot be decoded
   */
  Reply send(Request first) throws IOException {
    Request request = first;
    for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      Reply reply = connections().exchange(request);
      Optional<String> location = reply.location();
      if (location.isEmpty() || !settings.followsRedirects()) {
        return BodyDecoding.decode(reply);
      }
      request = request.redirected(reply.status(), request.url().resolve(location.get()));
    }
    throw new BadDataException(
        "too-many-redirects",
        first.url().origin()
            + " redirected more than "
            + MOST_REDIRECTS
            + " times; check the URL, and whether the server needs cookies");
  }

  private synchronized Connections connections() {
    if (connections == null) {
      connections = new Connections(settings);
    }
    return connections;
  }

  @Override
  public synchronized void close() throws IOException {
    if (connections != null) {
      connections.close();
    }
  }
}
