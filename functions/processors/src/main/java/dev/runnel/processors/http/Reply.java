package dev.runnel.processors.http;

import dev.runnel.api.content.Content;
import java.time.Clock;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A server's whole answer.
 *
 * @param request the one that it answers: the last, if there were redirects
 * @param certificateSubject the name in the server's certificate
 */
record Reply(
    Request request,
    int status,
    String reason,
    Map<String, String> headers,
    Content body,
    @Nullable String certificateSubject) {
  private static final Duration LONGEST_WAIT = Duration.ofHours(1);

  boolean isSuccess() {
    return status / 100 == 2;
  }

  /** Where it redirects to, if it does. */
  Optional<String> location() {
    return switch (status) {
      case 301, 302, 303, 307, 308 -> Optional.ofNullable(headers.get("Location"));
      default -> Optional.empty();
    };
  }

  /** How long the server asks to be left alone: zero if it does not say, and at most an hour. */
  Duration retryAfter(Clock clock) {
    String asked = headers.getOrDefault("Retry-After", "");
    try {
      long seconds =
          asked.matches("\\d{1,18}")
              ? Long.parseLong(asked)
              : ZonedDateTime.parse(asked, DateTimeFormatter.RFC_1123_DATE_TIME).toEpochSecond()
                  - clock.instant().getEpochSecond();
      return Duration.ofSeconds(Math.clamp(seconds, 0, LONGEST_WAIT.toSeconds()));
    } catch (DateTimeParseException _) {
      return Duration.ZERO;
    }
  }

  /** The same answer with its body decoded, so no longer of the length that was declared. */
  Reply withBody(Content decoded, Map<String, String> changedHeaders) {
    Map<String, String> changed = Headers.copyOf(changedHeaders);
    changed.remove(Headers.CONTENT_LENGTH);
    return new Reply(request, status, reason, changed, decoded, certificateSubject);
  }

  /** Such as "404 Not Found". */
  String statusLine() {
    return (status + " " + reason).strip();
  }
}
