package dev.runnel.processors.http;

import dev.runnel.records.BadDataException;
import java.net.IDN;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An http or https address, ready to send.
 *
 * @param port -1 for the scheme's own
 * @param target the encoded path and query
 */
record Url(String scheme, String host, int port, String target) {
  private static final int LONGEST = 1 << 16;
  private static final Pattern FORM = Pattern.compile("(?is)(https?)://([^/?#]*)([^#]*).*");
  private static final Pattern AUTHORITY =
      Pattern.compile("([\\p{L}\\p{N}_.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{0,5}))?");

  /**
   * Reads a URL as a person would type it: only what cannot stand in one is encoded.
   *
   * @throws BadDataException if it is no URL; the message does not repeat it, as it may hold a key
   */
  static Url parse(String text) {
    if (text.length() > LONGEST) {
      throw invalid("the URL is over " + LONGEST + " characters; send the data as the body");
    }
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      throw invalid(
          text.isBlank()
              ? "the URL is empty; check the attributes that it is made from"
              : "the URL does not start with http:// or https://; add one of them");
    }
    if (parts.group(2).contains("@")) {
      throw invalid(
          "the URL holds a user name; set \"Request Username\" and \"Request Password\" instead");
    }
    Matcher authority = AUTHORITY.matcher(parts.group(2));
    if (!authority.matches()) {
      throw invalidHost();
    }
    String port = authority.group(2);
    String target = PercentEncoding.URL_TEXT.encode(parts.group(3));
    return new Url(
        parts.group(1).toLowerCase(Locale.ROOT),
        ascii(authority.group(1)),
        port == null || port.isEmpty() ? -1 : Integer.parseInt(port),
        target.startsWith("/") ? target : "/" + target);
  }

  Url {
    if (port == 0 || port > 0xFFFF) {
      throw invalidHost();
    }
  }

  private static String ascii(String host) {
    try {
      return IDN.toASCII(host).toLowerCase(Locale.ROOT);
    } catch (IllegalArgumentException _) {
      throw invalidHost();
    }
  }

  private static BadDataException invalidHost() {
    return invalid("the URL has no valid host and port; write them as in https://example.com:8443");
  }

  static BadDataException invalid(String problem) {
    return new BadDataException("invalid-url", problem);
  }

  /** Where a Location header points, seen from here. */
  Url resolve(String location) {
    if (FORM.matcher(location).matches()) {
      return parse(location);
    }
    String reference = PercentEncoding.URL_TEXT.encode(location.split("#", 2)[0]);
    if (reference.startsWith("?")) { // URI.resolve would lose the last segment.
      return new Url(scheme, host, port, path() + reference);
    }
    try {
      return parse(new URI(toString()).resolve(new URI(reference)).toString());
    } catch (URISyntaxException _) {
      throw invalid("the server redirected to something that is no URL; check the server");
    }
  }

  String path() {
    int query = target.indexOf('?');
    return query < 0 ? target : target.substring(0, query);
  }

  /** Whether what was meant for this server may go to the other: the same one, or its TLS port. */
  boolean trusts(Url other) {
    return host.equals(other.host)
        && (scheme.equals(other.scheme)
            ? effectivePort() == other.effectivePort()
            : scheme.equals("http") && effectivePort() == 80 && other.effectivePort() == 443);
  }

  int effectivePort() {
    return port >= 0 ? port : scheme.equals("http") ? 80 : 443;
  }

  /** The scheme, host and port. */
  String origin() {
    return scheme + "://" + host + (port < 0 ? "" : ":" + port);
  }

  @Override
  public String toString() {
    return origin() + target;
  }
}
