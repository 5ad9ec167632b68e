package dev.runnel.records.expression;

import dev.runnel.records.BadDataException;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@code evaluateELString}: data that is read as an expression. It sees no parameters and no
 * environment, and can evaluate further data only a few times.
 */
final class Reevaluation {
  private static final int MOST_EVALUATIONS = 8;

  private Reevaluation() {}

  static Node compile(Call call) {
    Surroundings bare = new Surroundings(call.surroundings().clock(), Map.of());
    Preparation<String, Node> compiled =
        new Preparation<>(
            text -> {
              try {
                return new Compiler(bare, Compiler.Origin.DATA)
                    .compile(Parser.parse(text, bare.parameters()));
              } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                    "in the expression " + BadDataException.quote(text) + " " + e.getMessage(), e);
              }
            });
    return call.onText(null, (text, variables) -> compiled.of(text).evaluate(counted(variables)));
  }

  private static Variables counted(Variables variables) {
    Variables scope = variables;
    while (scope instanceof MultipleValues.Each each) {
      scope = each.outer();
    }
    Counted counted = scope instanceof Counted outer ? outer : new Counted(scope);
    if (++counted.evaluations > MOST_EVALUATIONS) {
      throw new BadDataException(
          "too-many-evaluations",
          "evaluateELString leads to more than "
              + MOST_EVALUATIONS
              + " evaluations; check for a value that refers to itself");
    }
    return counted;
  }

  private static final class Counted implements Variables {
    private final Variables outer;
    private int evaluations;

    Counted(Variables outer) {
      this.outer = outer;
    }

    @Override
    public @Nullable String get(String name) {
      return outer.get(name);
    }

    @Override
    public Set<String> names() {
      return outer.names();
    }
  }
}
