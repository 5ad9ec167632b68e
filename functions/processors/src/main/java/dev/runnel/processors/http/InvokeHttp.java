package dev.runnel.processors.http;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.RetryException;
import dev.runnel.api.Secrets;
import dev.runnel.api.UnavailableException;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.ProcessorSpec.Trait;
import dev.runnel.api.spec.Property;
import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Makes an HTTP request for each FlowFile, and routes by the status of the answer. */
public final class InvokeHttp implements Processor, Closeable {
  private static final Set<String> METHODS_WITH_BODY = Set.of("POST", "PUT", "PATCH");

  private static final Relationship RESPONSE =
      Relationship.of("Response", "The body of a 2xx answer, with its headers as attributes.");
  private static final Relationship ORIGINAL =
      Relationship.of("Original", "The input, after a 2xx answer.");
  private static final Relationship RETRY =
      Relationship.retry("Retry", "The input, after no answer, a time-out, 408, 429 or 5xx.");
  private static final Relationship FAILURE =
      Relationship.failure("Failure", "No request can be made of the input, or no answer read.");
  private static final Relationship NO_RETRY =
      Relationship.failure("No Retry", "The input, after any other status.");

  private static final Property<Expression> METHOD =
      Property.expression("HTTP Method")
          .describedAs("The method. POST, PUT and PATCH carry a body.")
          .withDefault("GET")
          .map(
              method -> {
                method.constant().ifPresent(InvokeHttp::checkedMethod);
                return method;
              });

  private static final Property<UrlTemplate> URL =
      Property.expression("HTTP URL")
          .alsoNamed("Remote URL")
          .describedAs("Where to send it. A value in the path or query is encoded for that place.")
          .acceptingSecrets()
          .map(UrlTemplate::new);

  private static final Property<Boolean> ALWAYS_RESPONDS =
      Property.flag("Response Generation Required")
          .alsoNamed("Always Output Response")
          .describedAs("Sends a Response for every answer, whatever its status.")
          .withDefault("false");

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("InvokeHTTP")
          .summary("Makes an HTTP request for each FlowFile, or on a schedule.")
          .properties(METHOD, URL)
          .properties(ClientSettings.PROPERTIES)
          .properties(Authentication.PROPERTIES)
          .properties(RequestBody.PROPERTIES)
          .properties(RequestHeaders.PROPERTIES)
          .properties(ALWAYS_RESPONDS)
          .properties(ReplyAttributes.PROPERTIES)
          .properties(
              Property.withoutEffect(
                  "Request Failure Penalization Enabled", "Penalize on \"No Retry\""),
              Property.withoutEffect("Response Cache Enabled", "use-etag", "Use HTTP ETag"),
              Property.withoutEffect(
                  "Response Cache Size", "etag-max-cache-size", "Maximum ETag Cache Size"))
          .relationships(RESPONSE, ORIGINAL, RETRY, FAILURE, NO_RETRY)
          // With no Response to follow, "to: next" must mean the input.
          .routes(config -> responds(config) ? List.of() : List.of(ORIGINAL))
          .forwardsContentTo(ORIGINAL)
          .traits(Trait.SCHEDULABLE, Trait.EXTERNAL)
          .writes(ReplyAttributes.STATUS_CODE, "The status, such as 200.")
          .writes(ReplyAttributes.STATUS_MESSAGE, "The words after it.")
          .writes(ReplyAttributes.REQUEST_URL, "The URL that was asked, without its secrets.")
          .writes(ReplyAttributes.RESPONSE_URL, "The URL that answered, after redirects.")
          .writes(ReplyAttributes.DURATION, "The milliseconds that it took.")
          .writes(ReplyAttributes.TRANSACTION, "The same on a response and on its input.")
          .writes(ReplyAttributes.REMOTE_NAME, "The subject of the server's certificate.")
          .writes(ReplyAttributes.RESPONSE_BODY, "The start of the body, if the status is not 2xx.")
          .writes(ReplyAttributes.EXCEPTION_CLASS, "The kind of fault, if there was no answer.")
          .writes(ReplyAttributes.EXCEPTION_MESSAGE, "What that fault was.")
          .writes(Attributes.MIME_TYPE, "The response's Content-Type.")
          .example(
              """
              HTTP URL: "https://api.example.com/now?location=${city}&key=#{api-key}"
              Accept: application/json
              """)
          .build(InvokeHttp::new);

  private final Expression method;
  private final UrlTemplate url;
  private final RequestHeaders headers;
  private final RequestBody body;
  private final Authentication authentication;
  private final Client client;
  private final ReplyAttributes replyAttributes;
  private final boolean respondsToSuccess;
  private final boolean alwaysResponds;
  private final Secrets secrets;
  private final Clock clock;

  private InvokeHttp(Config config) {
    method = config.get(METHOD);
    headers = new RequestHeaders(config);
    body = new RequestBody(config);
    authentication = new Authentication(config);
    client = new Client(ClientSettings.of(config));
    replyAttributes = new ReplyAttributes(config);
    respondsToSuccess = responds(config);
    alwaysResponds = config.get(ALWAYS_RESPONDS);
    secrets = config.host().secrets();
    clock = config.clock();
    url = config.get(URL);
  }

  private static boolean responds(Config config) {
    return config.get(ALWAYS_RESPONDS) || config.get(ReplyAttributes.BODY_ATTRIBUTE).isEmpty();
  }

  private static String checkedMethod(String typed) {
    if (!RequestHeaders.TOKEN.matcher(typed.strip()).matches()) {
      throw new BadDataException(
          "invalid-method",
          BadDataException.quote(typed) + " is not an HTTP method; use one such as GET or POST");
    }
    return typed.strip().toUpperCase(Locale.ROOT);
  }

  @Override
  public void process(FlowFile input, Output output) throws IOException {
    Request request = request(input);
    long start = System.nanoTime();
    Reply reply = send(request);
    Duration taken = Duration.ofNanos(System.nanoTime() - start);

    Redaction redaction = new Redaction(secrets, reply.request());
    Map<String, String> common = ReplyAttributes.common(request, reply, taken, redaction);
    Map<String, String> details = replyAttributes.forInput(input, reply, redaction);
    details.putAll(common);
    if (alwaysResponds || (reply.isSuccess() && respondsToSuccess)) {
      Map<String, String> told = replyAttributes.forResponse(request, reply, redaction);
      told.putAll(common);
      output.send(RESPONSE, with(told, input.child(reply.body())));
    }
    if (reply.isSuccess()) {
      output.send(ORIGINAL, with(details, input));
      return;
    }
    String answered = redaction.of(reply.request().url() + " answered " + reply.statusLine());
    if (reply.status() == 429 || reply.status() == 408 || reply.status() / 100 == 5) {
      boolean isOverloaded = reply.status() == 429 || reply.status() == 503;
      throw retry(answered, isOverloaded && isOnlyServer(request, reply.request().url()))
          .notBefore(reply.retryAfter(clock))
          .describedBy(details);
    }
    output.reject(
        NO_RETRY,
        with(details, input),
        new BadDataException(
            "http-status", answered + "; see the response's body, and correct the request"));
  }

  private Request request(FlowFile input) throws IOException {
    String verb = checkedMethod(method.evaluate(input.attributes()));
    Url target = url.evaluate(input.attributes());
    Map<String, String> bodyHeaders = Headers.empty();
    Request.Body content = METHODS_WITH_BODY.contains(verb) ? body.of(input, bodyHeaders) : null;
    return new Request(verb, target, headers.of(input.attributes(), bodyHeaders), content, null);
  }

  private Reply send(Request request) throws IOException {
    try {
      return authentication.send(request, client);
    } catch (RetryException e) {
      throw e;
    } catch (UnreachableException e) {
      throw unanswered(
          request,
          String.valueOf(e.getMessage()),
          Objects.requireNonNull(e.getCause()),
          isOnlyServer(request, e.url()));
    } catch (IOException e) {
      throw unanswered(
          request, request.url().origin() + " gave no whole answer: " + e.getMessage(), e, false);
    }
  }

  /** Where the data chooses the server, one that is down must not hold up the others. */
  private boolean isOnlyServer(Request request, Url asked) {
    return url.hasOneHost() && request.url().trusts(asked);
  }

  private RetryException unanswered(
      Request request, String message, Throwable fault, boolean pausesStep) {
    Redaction redaction = new Redaction(secrets, request);
    return retry(redaction.of(message), pausesStep)
        .describedBy(
            Map.of(
                ReplyAttributes.REQUEST_URL, redaction.of(request.url().toString()),
                ReplyAttributes.EXCEPTION_CLASS, fault.getClass().getName(),
                ReplyAttributes.EXCEPTION_MESSAGE,
                    redaction.of(String.valueOf(fault.getMessage()))));
  }

  /** It has no cause, since a cause's message could show a secret. */
  private static RetryException retry(String message, boolean pausesStep) {
    return pausesStep ? new UnavailableException(message, null) : new RetryException(message, null);
  }

  /** Nothing that an earlier attempt or request left behind passes for news of this one. */
  private static FlowFile with(Map<String, String> told, FlowFile flowFile) {
    return flowFile.withAttributes(
        flowFile.attributes().toBuilder()
            .remove(ReplyAttributes.RESPONSE_BODY)
            .remove(ReplyAttributes.REMOTE_NAME)
            .remove(ReplyAttributes.EXCEPTION_CLASS)
            .remove(ReplyAttributes.EXCEPTION_MESSAGE)
            .putAll(told)
            .build());
  }

  @Override
  public void close() throws IOException {
    client.close();
  }
}
