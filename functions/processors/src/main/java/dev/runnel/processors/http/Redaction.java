package dev.runnel.processors.http;

import dev.runnel.api.Secrets;

/** Takes secrets out of what is told of one request, including any that the server repeats. */
final class Redaction {
  private final Secrets secrets;
  private final String credential;

  Redaction(Secrets secrets, Request request) {
    this.secrets = secrets;
    // Tokens come and go, so they are not added to the flow's secrets.
    String authorization = request.headers().getOrDefault(Headers.AUTHORIZATION, "");
    this.credential = authorization.substring(authorization.indexOf(' ') + 1);
  }

  String of(String text) {
    String masked = masked(text);
    if (masked.indexOf('%') < 0) {
      return masked;
    }
    // A secret has many spellings in a URL, but only one once it is decoded.
    String decoded = PercentEncoding.decode(masked);
    String decodedAndMasked = masked(decoded);
    return decodedAndMasked.equals(decoded) ? masked : decodedAndMasked;
  }

  private String masked(String text) {
    return secrets.redact(credential.isEmpty() ? text : text.replace(credential, Secrets.MASK));
  }
}
