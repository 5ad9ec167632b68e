package dev.runnel.records.expression;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Call.Argument;
import dev.runnel.records.time.DatePattern;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The functions on dates and instants. */
final class DateFunctions {
  static final List<Signature> SIGNATURES =
      Signature.all(
          "toDate(pattern?, zone?)",
          "toInstant(pattern?, zone?)",
          "format(pattern, zone?)",
          "formatInstant(pattern, zone?)",
          "toMicros()",
          "toNanos()");

  private static final List<String> IMPLIED_PATTERNS =
      List.of(DateValue.PATTERN, "yyyy/MM/dd HH:mm:ss.SSS");

  private DateFunctions() {}

  static Node compile(Call call) {
    ZoneId zone = call.surroundings().zone();
    return switch (call.name()) {
      case "toDate" -> parse(call, instant -> DateValue.of(instant, zone));
      case "toInstant" -> parse(call, instant -> instant);
      case "format", "formatInstant" -> format(call);
      case "toMicros" -> sinceEpoch(call, 1_000);
      case "toNanos" -> sinceEpoch(call, 1);
      default -> throw call.unknown();
    };
  }

  private static Argument<DatePattern> pattern(Call call) {
    ZoneId flowZone = call.surroundings().zone();
    return call.prepared((pattern, zone) -> Dates.pattern(pattern, zone, flowZone));
  }

  private static Node parse(Call call, Function<Instant, Object> result) {
    if (call.arguments().isEmpty()) {
      return onInstant(call, (instant, _) -> result.apply(instant));
    }
    Argument<DatePattern> pattern = pattern(call);
    return call.onText(
        null, (text, variables) -> result.apply(pattern.get(variables).parseInstant(text)));
  }

  private static Node format(Call call) {
    Argument<DatePattern> pattern = pattern(call);
    return onInstant(call, (instant, variables) -> pattern.get(variables).format(instant));
  }

  private static Node sinceEpoch(Call call, long nanosInUnit) {
    return onInstant(
        call,
        (instant, _) ->
            Arithmetic.PLUS.apply(
                Arithmetic.MULTIPLY.apply(instant.getEpochSecond(), 1_000_000_000 / nanosInUnit),
                instant.getNano() / nanosInUnit));
  }

  private static Node onInstant(Call call, BiFunction<Instant, Variables, Object> work) {
    Node subject = call.subject();
    ZoneId zone = call.surroundings().zone();
    Preparation<ZoneId, List<DatePattern>> implied =
        new Preparation<>(DateFunctions::impliedPatterns);
    return variables -> {
      Object value = subject.evaluate(variables);
      return value == null ? null : work.apply(instant(value, implied, zone), variables);
    };
  }

  private static Instant instant(
      Object value, Preparation<ZoneId, List<DatePattern>> implied, ZoneId zone) {
    if (value instanceof DateValue date) {
      return date.instant();
    }
    if (value instanceof Instant instant) {
      return instant;
    }
    if (Values.number(value) instanceof Long millis) {
      return Instant.ofEpochMilli(millis);
    }
    return parseAny(value.toString().trim(), implied.of(zone));
  }

  private static List<DatePattern> impliedPatterns(ZoneId zone) {
    return IMPLIED_PATTERNS.stream().map(pattern -> DatePattern.compile(pattern, zone)).toList();
  }

  private static Instant parseAny(String text, List<DatePattern> patterns) {
    try {
      return Instant.parse(text);
    } catch (DateTimeException e) {
      for (DatePattern pattern : patterns) {
        if (pattern.matches(text)) {
          return pattern.parseInstant(text);
        }
      }
      throw new BadDataException(
          "not-a-date",
          BadDataException.quote(text)
              + " is neither a date nor milliseconds since 1970; read it with toDate('pattern')",
          e);
    }
  }
}
