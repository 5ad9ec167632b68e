package dev.runnel.records.expression;

import dev.runnel.records.expression.Call.Argument;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The values that {@code allAttributes} and its kin stand for, and the ways to make one of them.
 */
final class MultipleValues {
  static final List<Signature> SIGNATURES =
      Signature.all(
          "anyAttribute(name...)",
          "allAttributes(name...)",
          "anyMatchingAttribute(regex...)",
          "allMatchingAttributes(regex...)",
          "anyDelineatedValue(text, delimiter)",
          "allDelineatedValues(text, delimiter)");

  /** The subject of the calls that are made for each value. */
  static final Node CURRENT = variables -> ((Each) variables).current();

  /** The variables, and the value whose turn it is. */
  record Each(Variables outer, @Nullable String current) implements Variables {
    @Override
    public @Nullable String get(String name) {
      return outer.get(name);
    }

    @Override
    public @Nullable Object value(String name) {
      return outer.value(name);
    }

    @Override
    public @Nullable Object field(String path) {
      return outer.field(path);
    }

    @Override
    public Set<String> names() {
      return outer.names();
    }
  }

  private final boolean all;
  private final Argument<List<@Nullable String>> values;

  MultipleValues(Call call) {
    all = call.name().startsWith("all");
    values =
        switch (call.name()) {
          case "anyAttribute", "allAttributes" -> named(call);
          case "anyMatchingAttribute", "allMatchingAttributes" -> matching(call);
          default -> delineated(call);
        };
  }

  private static Argument<List<@Nullable String>> named(Call call) {
    return variables -> {
      List<@Nullable String> found = new ArrayList<>();
      for (Node name : call.arguments()) {
        found.add(variables.get(name.textOrEmpty(variables)));
      }
      return found;
    };
  }

  private static Argument<List<@Nullable String>> matching(Call call) {
    List<Argument<Pattern>> patterns =
        IntStream.range(0, call.arguments().size())
            .mapToObj(index -> call.prepared(index, BoundedMatching::compile))
            .toList();
    return variables -> {
      List<@Nullable String> found = new ArrayList<>();
      Set<String> names = variables.names();
      for (Argument<Pattern> argument : patterns) {
        Pattern pattern = argument.get(variables);
        for (String name : names) {
          if (BoundedMatching.matches(pattern, name)) {
            found.add(variables.get(name));
          }
        }
      }
      return found;
    };
  }

  private static Argument<List<@Nullable String>> delineated(Call call) {
    Argument<Function<String, String[]>> splitter = call.prepared(1, MultipleValues::splitter);
    return variables -> {
      String text = call.argument(0).text(variables);
      return text == null
          ? Collections.<@Nullable String>emptyList()
          : Arrays.<@Nullable String>asList(splitter.get(variables).apply(text));
    };
  }

  /** One character stands for itself; anything longer is a regular expression. */
  private static Function<String, String[]> splitter(String delimiter) {
    Pattern pattern =
        BoundedMatching.compile(delimiter.length() == 1 ? Pattern.quote(delimiter) : delimiter);
    return text -> BoundedMatching.split(pattern, text);
  }

  /** With no values at all, the calls are made once, on a missing one. */
  private List<@Nullable String> valuesOrMissing(Variables variables) {
    List<@Nullable String> found = values.get(variables);
    return found.isEmpty() ? Collections.<@Nullable String>singletonList(null) : found;
  }

  /** Whether the condition holds for all of the values, or for any. */
  Node test(Node condition) {
    return variables -> {
      for (String value : valuesOrMissing(variables)) {
        if (condition.isTrue(new Each(variables, value)) != all) {
          return !all;
        }
      }
      return all;
    };
  }

  Node join(Node each, Node separator) {
    return variables -> {
      StringJoiner joined = new StringJoiner(separator.textOrEmpty(variables));
      for (String value : valuesOrMissing(variables)) {
        Limits.checkLength(joined.add(each.textOrEmpty(new Each(variables, value))).length());
      }
      return joined.toString();
    };
  }

  Node count(Node each) {
    return variables -> {
      long count = 0;
      for (String value : valuesOrMissing(variables)) {
        count += weight(each.evaluate(new Each(variables, value)));
      }
      return count;
    };
  }

  /** What a value adds to a count. */
  static long weight(@Nullable Object value) {
    return value == null || value.equals(false) ? 0 : 1;
  }
}
