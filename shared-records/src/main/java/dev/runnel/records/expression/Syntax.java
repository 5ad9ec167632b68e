package dev.runnel.records.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as it was parsed. Offsets count from the start of the whole text. */
sealed interface Syntax {
  /** A number, a boolean, text, or a parameter's value. */
  record Constant(@Nullable Object value) implements Syntax {}

  /** Text with expressions in it: constants and {@link Braces}. */
  record Template(List<Syntax> pieces) implements Syntax {}

  /** One expression in a template, from its dollar sign to just past its closing brace. */
  record Braces(Syntax body, int start, int end) implements Syntax {}

  /** A variable, whose name may itself be worked out. */
  record Variable(Syntax name) implements Syntax {}

  /**
   * A function call.
   *
   * @param start where its name starts
   * @param subjectEnd where its subject ends
   */
  record Invocation(
      String name, @Nullable Syntax subject, List<Syntax> arguments, int start, int subjectEnd)
      implements Syntax {}
}
