package dev.runnel.processors.http;

import java.io.IOException;

/** No connection could be made, so the server has seen nothing of the request. */
final class UnreachableException extends IOException {
  private static final long serialVersionUID = 1;

  private final transient Url url;

  UnreachableException(Url url, IOException cause, String advice) {
    super("cannot connect to " + url.origin() + ": " + cause.getMessage() + "; " + advice, cause);
    this.url = url;
  }

  Url url() {
    return url;
  }
}
