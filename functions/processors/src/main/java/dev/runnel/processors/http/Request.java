package dev.runnel.processors.http;

import dev.runnel.api.content.Content;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP request.
 *
 * @param digest the account with which to answer a Digest challenge
 */
record Request(
    String method,
    Url url,
    Map<String, String> headers,
    @Nullable Body body,
    @Nullable Account digest) {
  /** Any other header may be a credential, whatever it is called. */
  private static final List<String> HARMLESS_HEADERS =
      List.of(
          Headers.ACCEPT,
          Headers.ACCEPT_ENCODING,
          "Accept-Language",
          Headers.CONTENT_ENCODING,
          Headers.CONTENT_TYPE,
          Headers.DATE,
          "Range",
          Headers.USER_AGENT);

  record Body(Content content, boolean chunked) {}

  Request withHeader(String name, String value) {
    Map<String, String> changed = Headers.copyOf(headers);
    changed.put(name, value);
    return new Request(method, url, changed, body, digest);
  }

  Request answeringDigestAs(Account account) {
    return new Request(method, url, headers, body, account);
  }

  boolean isIdempotent() {
    return List.of("GET", "HEAD", "OPTIONS", "PUT", "DELETE").contains(method);
  }

  /** The request to make next. Credentials stay with the server that they were meant for. */
  Request redirected(int status, Url next) {
    boolean trusted = url.trusts(next);
    Map<String, String> kept = Headers.copyOf(headers);
    if (!trusted) {
      kept.keySet().removeIf(name -> HARMLESS_HEADERS.stream().noneMatch(name::equalsIgnoreCase));
    }
    Account account = trusted ? digest : null;
    // A 301 keeps its body: turned into a GET, it would succeed with the data never delivered.
    boolean pointsToResult =
        (status == 303 && !method.equals("HEAD")) || (status == 302 && method.equals("POST"));
    if (!pointsToResult) {
      return new Request(method, next, kept, body, account);
    }
    kept.remove(Headers.CONTENT_TYPE);
    kept.remove(Headers.CONTENT_ENCODING);
    return new Request("GET", next, kept, null, account);
  }
}
