package dev.runnel.records.expression;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Builds the text of generated expressions and paths. */
public final class Generators {
  private Generators() {}

  public static Arbitrary<String> choice(String... texts) {
    return Arbitraries.of(texts);
  }

  /** The form with each {@code %s} filled from a part. */
  @SafeVarargs
  public static Arbitrary<String> fill(String form, Arbitrary<String>... parts) {
    return Combinators.combine(List.of(parts)).as(values -> form.formatted(values.toArray()));
  }
}
