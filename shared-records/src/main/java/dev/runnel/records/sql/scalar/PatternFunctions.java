package dev.runnel.records.sql.scalar;

import static dev.runnel.records.schema.DataType.Scalar.BOOLEAN;
import static dev.runnel.records.schema.DataType.Scalar.STRING;
import static dev.runnel.records.sql.scalar.Argument.TEXT;
import static dev.runnel.records.sql.scalar.Definition.function;

import dev.runnel.records.expression.BoundedMatching;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** LIKE, SIMILAR TO, and the functions of regular expressions. */
final class PatternFunctions {
  private PatternFunctions() {}

  static @Nullable Definition find(String name) {
    return switch (name) {
      case "LIKE" -> matching(LikePattern::compile);
      case "ILIKE" -> matching(PatternFunctions::likeInAnyCase);
      case "SIMILAR TO" -> matching(PatternFunctions::similar);
      case "RLIKE", "REGEXP_LIKE" ->
          function(BOOLEAN, TEXT, regex(), (text, regex) -> BoundedMatching.find(regex, text));
      case "REGEXP_SUBSTR" -> function(STRING, TEXT, regex(), PatternFunctions::firstMatch);
      case "REGEXP_REPLACE" ->
          function(
              STRING,
              TEXT,
              regex(),
              TEXT,
              (text, regex, with) -> BoundedMatching.replaceAll(regex, text, with));
      default -> null;
    };
  }

  private static Definition matching(BiFunction<String, Integer, Predicate<String>> compiler) {
    return Definition.standard(
        call -> {
          int escape = call.size() > 2 ? escape(call) : LikePattern.NO_ESCAPE;
          Argument<Predicate<String>> pattern =
              Argument.compiled((text, _) -> compiler.apply(text, escape));
          return function(BOOLEAN, TEXT, pattern, (text, compiled) -> compiled.test(text))
              .compile(new Call(call.source(), call.operands().subList(0, 2), call.casts()));
        });
  }

  private static int escape(Call call) {
    if (call.operand(2).constant().orElse(null) instanceof String text
        && text.codePointCount(0, text.length()) == 1) {
      return text.codePointAt(0);
    }
    throw Faults.unsupported("an ESCAPE other than one character in quotes");
  }

  private static Predicate<String> likeInAnyCase(String pattern, int escape) {
    Predicate<String> like =
        LikePattern.compile(pattern.toLowerCase(Locale.ROOT), Character.toLowerCase(escape));
    return text -> like.test(text.toLowerCase(Locale.ROOT));
  }

  /** It is a regular expression with LIKE's wildcards, in which a dot is a dot. */
  private static Predicate<String> similar(String pattern, int escape) {
    StringBuilder regex = new StringBuilder("(?s)");
    boolean escaped = false;
    boolean inBrackets = false;
    for (int next : pattern.codePoints().toArray()) {
      if (escaped || (next != escape && (next == '\\' || next == '.' || next == '$'))) {
        regex.append(Pattern.quote(Character.toString(next)));
      } else if (next != escape) {
        inBrackets = next == '[' || (inBrackets && next != ']');
        regex.append(
            inBrackets || (next != '%' && next != '_')
                ? Character.toString(next)
                : next == '%' ? ".*" : ".");
      }
      escaped = !escaped && next == escape;
    }
    if (pattern.contains("[:")) {
      throw new IllegalArgumentException(
          "SIMILAR TO has no named classes here; write a range such as [0-9]");
    }
    Pattern compiled = BoundedMatching.compile(regex.toString());
    return text -> BoundedMatching.matches(compiled, text);
  }

  private static Argument<Pattern> regex() {
    return Argument.compiled((text, _) -> BoundedMatching.compile(text));
  }

  private static @Nullable String firstMatch(String text, Pattern regex) {
    return BoundedMatching.run(regex, text, matcher -> matcher.results().findFirst())
        .map(MatchResult::group)
        .orElse(null);
  }
}
