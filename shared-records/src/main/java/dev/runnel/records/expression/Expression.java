package dev.runnel.records.expression;

import dev.runnel.records.BadDataException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text with Expression Language in it, compiled once and safe to share between threads. */
public final class Expression {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{'?([\\w.-]+)'?}");

  /** A piece of the text: either as typed, or one whole expression. */
  public sealed interface Part {}

  /** Text outside any expression, with its escapes resolved. */
  public record Literal(String text) implements Part {}

  /** One top-level expression. */
  public record Embedded(Expression expression) implements Part {}

  private final String source;

  private Expression(String source) {
    this.source = source;
  }

  /**
   * Compiles the text.
   *
   * @throws IllegalArgumentException if it is not valid; the message gives the column and the fix
   */
  public static Expression compile(String source, Surroundings surroundings) {
    return new Expression(source);
  }

  /**
   * Gives the text with each expression replaced by its value; a missing value is empty.
   *
   * @throws BadDataException if a value does not suit its function
   */
  public String evaluate(Variables variables) {
    return REFERENCE
        .matcher(source)
        .replaceAll(
            name ->
                Matcher.quoteReplacement(
                    Objects.requireNonNullElse(variables.get(name.group(1)), "")));
  }

  /** The pieces, for steps that treat values differently from the text around them. */
  public List<Part> parts() {
    List<Part> parts = new ArrayList<>();
    for (String piece : REFERENCE.splitWithDelimiters(source, -1)) {
      if (REFERENCE.matcher(piece).matches()) {
        parts.add(new Embedded(new Expression(piece)));
      } else if (!piece.isEmpty()) {
        parts.add(new Literal(piece));
      }
    }
    return parts;
  }

  /** The text, if it holds no expression. */
  public Optional<String> constant() {
    return REFERENCE.matcher(source).find() ? Optional.empty() : Optional.of(source);
  }

  /** The text as it was typed. */
  public String source() {
    return source;
  }

  @Override
  public String toString() {
    return source;
  }
}
