package dev.runnel.records.expression;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Call.Argument;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.time.Clock;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** The functions that start an expression. */
final class Subjects {
  static final List<Signature> SIGNATURES =
      Signature.all(
          "literal(value)",
          "now()",
          "UUID()",
          "nextInt()",
          "random()",
          "math(method)",
          "hostname(qualified?)",
          "ip()",
          "thread()",
          "getUri(scheme, userInfo, host, port, path, query, fragment)");

  private static final AtomicLong COUNTER = new AtomicLong();

  private Subjects() {}

  static Node compile(Call call) {
    Clock clock = call.surroundings().clock();
    return switch (call.name()) {
      case "literal" -> call.argument(0);
      case "now" -> _ -> new DateValue(clock.millis(), clock.getZone());
      case "UUID" -> _ -> UUID.randomUUID().toString();
      case "nextInt" -> _ -> COUNTER.getAndIncrement();
      case "random" -> _ -> ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
      case "math" -> randomFraction(call);
      case "hostname" -> hostname(call.argumentOr(0, false));
      case "ip" -> localHost(InetAddress::getHostAddress, "127.0.0.1");
      case "thread" -> _ -> threadName();
      case "getUri" -> uri(call);
      default -> throw call.unknown();
    };
  }

  private static Node randomFraction(Call call) {
    if (!call.argument(0).equals(new Node.Fixed("random"))) {
      throw call.badArgument(0, "can only be 'random' here; write ${number:math('abs')}");
    }
    return _ -> ThreadLocalRandom.current().nextDouble();
  }

  private static Node hostname(Node qualified) {
    Node full = localHost(InetAddress::getCanonicalHostName, "localhost");
    Node simple = localHost(host -> TextOperations.before(host.getHostName(), "."), "localhost");
    return variables -> (qualified.isTrue(variables) ? full : simple).evaluate(variables);
  }

  /** Asks the resolver on first use, since compiling must connect to nothing. */
  private static Node localHost(Function<InetAddress, String> part, String whenUnknown) {
    Preparation<String, String> once =
        new Preparation<>(
            fallback -> {
              try {
                return part.apply(InetAddress.getLocalHost());
              } catch (UnknownHostException _) {
                return fallback;
              }
            });
    return _ -> once.of(whenUnknown);
  }

  private static String threadName() {
    Thread thread = Thread.currentThread();
    return thread.getName().isEmpty() ? "thread-" + thread.threadId() : thread.getName();
  }

  private static Node uri(Call call) {
    Argument<Integer> port = call.integer(3);
    return variables -> {
      try {
        return new URI(
                call.argument(0).text(variables),
                call.argument(1).text(variables),
                call.argument(2).text(variables),
                port.get(variables),
                call.argument(4).text(variables),
                call.argument(5).text(variables),
                call.argument(6).text(variables))
            .toString();
      } catch (URISyntaxException e) {
        // The exception's own message would show the password and the query.
        throw new BadDataException(
            "bad-argument", "getUri cannot make a URI (" + e.getReason() + "); correct its parts");
      }
    };
  }
}
