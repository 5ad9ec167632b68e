package dev.runnel.processors.file;

import static dev.runnel.records.BadDataException.quote;
import static java.util.Objects.requireNonNullElse;

import dev.runnel.records.expression.Surroundings;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * PutHDFS's Directory. The address is fixed at load, so no attribute can send data to another host.
 *
 * @param address the scheme and authority, if there are any
 */
record HdfsDirectory(Optional<URI> address, PathTemplate path) {
  private static final Pattern ADDRESSED =
      Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]+):(?://([^/]*)|(?=/))(.*)", Pattern.DOTALL);

  static HdfsDirectory parse(String text, Surroundings surroundings) {
    Matcher parts = ADDRESSED.matcher(text);
    if (!parts.matches()) {
      return new HdfsDirectory(Optional.empty(), new PathTemplate("Directory", text, surroundings));
    }
    String scheme = parts.group(1).toLowerCase(Locale.ROOT);
    String authority = requireNonNullElse(parts.group(2), "");
    if (scheme.equals("file") && !authority.isEmpty()) {
      throw new IllegalArgumentException(
          "a file: address names no host; write file:///folder, or a plain path");
    }
    if (authority.matches(".*:.*@.*")) {
      throw new IllegalArgumentException("HDFS takes no password; write user@host:port");
    }
    String path = parts.group(3).isEmpty() ? "/" : parts.group(3);
    try {
      return new HdfsDirectory(
          Optional.of(new URI(scheme + "://" + authority + "/")),
          new PathTemplate("Directory", path, surroundings));
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(
          quote(authority) + " is not a host and port; type them, or use a parameter", e);
    }
  }

  String scheme() {
    return address.map(URI::getScheme).orElse("file");
  }
}
