package dev.runnel.processors.http;

import static dev.runnel.api.spec.Option.option;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Log;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.Setting;
import dev.runnel.records.expression.Expression;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** What InvokeHTTP tells of a reply, on the FlowFile that asked and on the one that answers. */
final class ReplyAttributes {
  static final String PREFIX = "invokehttp.";
  static final String STATUS_CODE = PREFIX + "status.code";
  static final String STATUS_MESSAGE = PREFIX + "status.message";
  static final String REQUEST_URL = PREFIX + "request.url";
  static final String DURATION = PREFIX + "request.duration";
  static final String RESPONSE_URL = PREFIX + "response.url";
  static final String RESPONSE_BODY = PREFIX + "response.body";
  static final String TRANSACTION = PREFIX + "tx.id";
  static final String REMOTE_NAME = PREFIX + "remote.dn";
  static final String EXCEPTION_CLASS = PREFIX + "java.exception.class";
  static final String EXCEPTION_MESSAGE = PREFIX + "java.exception.message";

  /** Read past the cut, so that a secret lying across it is still recognised. */
  private static final int LONGEST_SECRET = 1 << 14;

  static final Property<Optional<Expression>> BODY_ATTRIBUTE =
      Property.expression("Response Body Attribute Name")
          .alsoNamed("Put Response Body In Attribute")
          .describedAs("Puts the body in this attribute of the input, and sends no Response.")
          .optional();

  private static final Property<Integer> BODY_SIZE =
      Property.integer("Response Body Attribute Size", 1)
          .alsoNamed("Max Length To Put In Attribute")
          .describedAs("How many bytes of a body go in an attribute.")
          .withDefault("256");

  private static final Property<Boolean> HEADERS_ON_INPUT =
      Property.flag("Response Header Request Attributes Enabled")
          .alsoNamed("Add Response Headers to Request")
          .describedAs("Makes the response's headers attributes of the input too.")
          .withDefault("false");

  private static final Property<Optional<Expression>> HEADER_PREFIX =
      Property.expression("Response Header Request Attributes Prefix")
          .describedAs("Goes before the names of those attributes.")
          .optional();

  private static final Property<Boolean> NAMED_BY_URL =
      Property.choice(
              "Response FlowFile Naming Strategy",
              option("RANDOM", false),
              option("URL_PATH", true))
          .alsoNamed("flow-file-naming-strategy", "FlowFile Naming Strategy")
          .describedAs(
              "With URL_PATH, the response to a GET is named after the URL's last segment."
                  + " Otherwise it has the input's filename.")
          .withDefault("RANDOM");

  static final List<Setting> PROPERTIES =
      List.of(BODY_ATTRIBUTE, BODY_SIZE, HEADERS_ON_INPUT, HEADER_PREFIX, NAMED_BY_URL);

  private final Optional<Expression> bodyAttribute;
  private final int bodySize;
  private final boolean headersOnInput;
  private final Optional<Expression> headerPrefix;
  private final boolean namedByUrl;
  private final Log log;

  ReplyAttributes(Config config) {
    bodyAttribute = config.get(BODY_ATTRIBUTE);
    bodySize = config.get(BODY_SIZE);
    headersOnInput = config.get(HEADERS_ON_INPUT);
    headerPrefix = config.get(HEADER_PREFIX);
    namedByUrl = config.get(NAMED_BY_URL);
    log = config.host().log();
  }

  /** What both FlowFiles are told. */
  static Map<String, String> common(
      Request request, Reply reply, Duration taken, Redaction redaction) {
    Map<String, String> told = new LinkedHashMap<>();
    told.put(STATUS_CODE, Integer.toString(reply.status()));
    told.put(STATUS_MESSAGE, redaction.of(reply.reason()));
    told.put(REQUEST_URL, redaction.of(request.url().toString()));
    told.put(DURATION, Long.toString(taken.toMillis()));
    told.put(RESPONSE_URL, redaction.of(reply.request().url().toString()));
    told.put(TRANSACTION, UUID.randomUUID().toString());
    if (reply.certificateSubject() != null) {
      told.put(REMOTE_NAME, reply.certificateSubject());
    }
    return told;
  }

  /** What only the input is told. */
  Map<String, String> forInput(FlowFile input, Reply reply, Redaction redaction)
      throws IOException {
    Map<String, String> told = new LinkedHashMap<>();
    if (headersOnInput) {
      String prefix = headerPrefix.map(text -> text.evaluate(input.attributes())).orElse("");
      addHeaders(prefix, reply, redaction, told);
    }
    if (bodyAttribute.isPresent() || !reply.isSuccess()) {
      String name = bodyAttribute.map(text -> text.evaluate(input.attributes())).orElse("");
      told.put(name.isEmpty() ? RESPONSE_BODY : name, startOfBody(reply, redaction));
    }
    return told;
  }

  /** What only the response is told. */
  Map<String, String> forResponse(Request request, Reply reply, Redaction redaction) {
    Map<String, String> told = new LinkedHashMap<>();
    addHeaders("", reply, redaction, told);
    String type = reply.headers().get(Headers.CONTENT_TYPE);
    if (type != null) {
      told.put(Attributes.MIME_TYPE, redaction.of(type));
    }
    if (namedByUrl && request.method().equals("GET")) {
      lastSegment(redaction.of(request.url().path()))
          .ifPresent(segment -> told.put(Attributes.FILENAME, segment));
    }
    return told;
  }

  private static Optional<String> lastSegment(String path) {
    return List.of(path.split("/", -1)).reversed().stream()
        .filter(segment -> !segment.isEmpty() && !segment.equals(".") && !segment.equals(".."))
        .findFirst();
  }

  private static void addHeaders(
      String prefix, Reply reply, Redaction redaction, Map<String, String> told) {
    reply.headers().forEach((name, value) -> told.put(prefix + name, redaction.of(value)));
    // These say which FlowFile this is and where it is put, which is not for a server to decide.
    told.keySet().removeAll(List.of(Attributes.UUID, Attributes.FILENAME, Attributes.PATH));
  }

  private String startOfBody(Reply reply, Redaction redaction) throws IOException {
    if (reply.isSuccess() && reply.body().size() > bodySize) {
      log.warn(
          "only "
              + bodySize
              + " of the response's "
              + reply.body().size()
              + " bytes fit the attribute; raise \""
              + BODY_SIZE.name()
              + "\"");
    }
    try (InputStream in = reply.body().open()) {
      byte[] start = in.readNBytes(Math.clamp((long) bodySize + LONGEST_SECRET, 0, 1 << 30));
      byte[] shown = redaction.of(new String(start, UTF_8)).getBytes(UTF_8);
      int length = Math.min(bodySize, shown.length);
      while (length < shown.length && (shown[length] & 0xC0) == 0x80) {
        length--; // Back to where a character starts.
      }
      return new String(shown, 0, length, UTF_8);
    }
  }
}
