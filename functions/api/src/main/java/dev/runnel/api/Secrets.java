package dev.runnel.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Pattern;

/** The values that must never be shown, and the way to take them out of text. */
public final class Secrets {
  public static final String MASK = "****";

  private static final Pattern URL_PASSWORD = Pattern.compile("(://[^/?#@:\\s]*+:)[^/?#\\s]+(?=@)");

  // Names such as page_token and sort_key look like credentials, but a flow needs their values.
  private static final String NOT_A_POSITION =
      "(?!page|next|continuation|cursor|sync|skip|delta|start|sort|order|partition)";
  private static final Pattern CREDENTIAL_IN_QUERY =
      Pattern.compile(
          "(?i)([?&;]"
              + NOT_A_POSITION
              + "(?:[\\w.-]{0,40}?(?:key|token|secret|password|passwd|pwd|signature|credential)"
              + "|sig|auth|appid|pass)=)[^&;#\\s\"']+");

  private final Set<String> values =
      new ConcurrentSkipListSet<>(
          Comparator.comparingInt(String::length)
              .reversed()
              .thenComparing(Comparator.naturalOrder()));

  /** Adds a value, in the spellings that it has in text and in URLs. */
  public void add(String value) {
    if (!value.isBlank()) {
      String encoded = URLEncoder.encode(value, UTF_8);
      values.addAll(List.of(value, encoded, encoded.replace("+", "%20")));
    }
  }

  /** Masks the known values, and whatever a URL carries under a name such as {@code key}. */
  public String redact(String text) {
    String redacted = text;
    for (String value : values) {
      redacted = redacted.replace(value, MASK);
    }
    if (redacted.contains("@")) {
      redacted = URL_PASSWORD.matcher(redacted).replaceAll("$1" + MASK);
    }
    return redacted.contains("=")
        ? CREDENTIAL_IN_QUERY.matcher(redacted).replaceAll("$1" + MASK)
        : redacted;
  }
}
