package dev.runnel.processors.http;

import dev.runnel.api.Attributes;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.DynamicProperties;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.Setting;
import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import java.time.Clock;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** The headers of InvokeHTTP's requests. */
final class RequestHeaders {
  /** What may be a header's name or a method. */
  static final Pattern TOKEN = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");

  private static final Property<Boolean> SENDS_DATE =
      Property.flag("Request Date Header Enabled")
          .alsoNamed("Include Date Header")
          .describedAs("Sends the time as the Date header.")
          .withDefault("true");

  private static final Property<Optional<Pattern>> ATTRIBUTES =
      Property.regex("Request Header Attributes Pattern")
          .alsoNamed("Attributes to Send")
          .describedAs("Attributes whose whole name matches are sent as headers.")
          .optional();

  private static final Property<Optional<Expression>> USER_AGENT =
      Property.expression("Request User-Agent")
          .alsoNamed("Useragent")
          .describedAs("The User-Agent header, in place of Runnel.")
          .optional();

  private static final DynamicProperties<Expression> NAMED =
      DynamicProperties.like(
              Property.expression("header name")
                  .describedAs("A header to send. It wins over one from any other property.")
                  .acceptingSecrets())
          .named(TOKEN.asMatchPredicate());

  static final List<Setting> PROPERTIES = List.of(SENDS_DATE, ATTRIBUTES, USER_AGENT, NAMED);

  private final Optional<DateTimeFormatter> dateFormat;
  private final Optional<Pattern> attributeNames;
  private final Optional<Expression> userAgent;
  private final Map<String, Expression> named;
  private final Clock clock;

  RequestHeaders(Config config) {
    dateFormat = config.get(SENDS_DATE) ? Optional.of(httpDate()) : Optional.empty();
    attributeNames = config.get(ATTRIBUTES);
    userAgent = config.get(USER_AGENT);
    named = config.get(NAMED);
    clock = config.clock();
    for (String name : named.keySet()) {
      if (framesTheBody(name)) {
        throw new ConfigException(name, "this header follows from the body; remove it");
      }
    }
  }

  private static DateTimeFormatter httpDate() {
    return DateTimeFormatter.ofPattern("EEE, dd MMM uuuu HH:mm:ss 'GMT'", Locale.US)
        .withZone(ZoneOffset.UTC);
  }

  private static boolean framesTheBody(String name) {
    return name.equalsIgnoreCase(Headers.CONTENT_LENGTH)
        || name.equalsIgnoreCase("Transfer-Encoding");
  }

  /**
   * All the headers for a FlowFile, given those that describe its body.
   *
   * @throws BadDataException if a value cannot stand in a header
   */
  Map<String, String> of(Attributes attributes, Map<String, String> bodyHeaders) {
    Map<String, String> headers = Headers.empty();
    attributeNames.ifPresent(names -> addMatching(names, attributes, headers));
    headers.putAll(bodyHeaders);
    dateFormat.ifPresent(format -> headers.put(Headers.DATE, format.format(clock.instant())));
    userAgent.ifPresent(agent -> headers.put(Headers.USER_AGENT, agent.evaluate(attributes)));
    named.forEach((name, value) -> headers.put(name, value.evaluate(attributes)));
    headers.replaceAll(RequestHeaders::checked);
    return headers;
  }

  private static void addMatching(
      Pattern names, Attributes attributes, Map<String, String> headers) {
    for (String name : attributes.names()) {
      String value = Objects.requireNonNullElse(attributes.get(name), "");
      boolean isOurs = name.equals(Attributes.PATH) || name.startsWith(ReplyAttributes.PREFIX);
      if (isOurs || framesTheBody(name) || value.isBlank() || !names.matcher(name).matches()) {
        continue;
      }
      if (!TOKEN.matcher(name).matches()) {
        throw invalid(name, "this cannot be a header's name; narrow the attributes' pattern");
      }
      headers.put(name, value);
    }
  }

  /** The value, if it is one line of ASCII. A message never shows it, as it may be a secret. */
  static String checked(String name, String value) {
    String stripped = value.strip();
    for (int i = 0; i < stripped.length(); i++) {
      char character = stripped.charAt(i);
      if ((character < ' ' && character != '\t') || character > '~') {
        throw invalid(
            name, "a header holds only one line of ASCII; encode the value, as with urlEncode()");
      }
    }
    return stripped;
  }

  private static BadDataException invalid(String name, String problem) {
    return new BadDataException("invalid-header", problem).inField(name);
  }
}
