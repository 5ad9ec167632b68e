package dev.runnel.records.expression;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Compiler.Origin;
import dev.runnel.records.expression.Syntax.Braces;
import dev.runnel.records.expression.Syntax.Constant;
import dev.runnel.records.expression.Syntax.Invocation;
import dev.runnel.records.expression.Syntax.Template;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Text with Expression Language in it, compiled once and safe to share between threads. */
public final class Expression {
  /** What precedes the name of a variable that {@code getStateValue} reads. */
  public static final String STATE_PREFIX = "state:";

  private static final Set<String> QUOTE_REGEXES = Set.of("'", "\\'", "[']");
  private static final Set<String> DOUBLED_REPLACEMENTS = Set.of("''", "\\'\\'", "$0$0");

  /** A piece of the text: either as typed, or one whole expression. */
  public sealed interface Part {}

  /** Text outside any expression, with its escapes resolved. */
  public record Literal(String text) implements Part {}

  /** One top-level expression. */
  public record Embedded(Expression expression) implements Part {}

  private final String source;
  private final Surroundings surroundings;
  private final Origin origin;
  private final List<Syntax> pieces;
  private final Compiler compiler;
  private final Node root;

  private Expression(String source, Surroundings surroundings, Origin origin) {
    this.source = source;
    this.surroundings = surroundings;
    this.origin = origin;
    Template template = Parser.parse(source, surroundings.parameters());
    pieces = template.pieces();
    compiler = new Compiler(surroundings, origin);
    root = compiler.compile(pieces.size() == 1 ? pieces.getFirst() : template);
  }

  /**
   * Compiles the text.
   *
   * @throws IllegalArgumentException if it is not valid; the message gives the column and the fix
   */
  public static Expression compile(String source, Surroundings surroundings) {
    return new Expression(source, surroundings, Origin.PROPERTY);
  }

  /** Like {@link #compile}, for text that may also read a record with {@code field('/path')}. */
  public static Expression compileForRecords(String source, Surroundings surroundings) {
    return new Expression(source, surroundings, Origin.RECORD_PROPERTY);
  }

  /**
   * Gives the text with each expression replaced by its value; a missing value is empty.
   *
   * @throws BadDataException if a value does not suit its function
   */
  public String evaluate(Variables variables) {
    return root.textOrEmpty(variables);
  }

  /**
   * Like {@link #evaluate}, but text that is one expression gives its value as it is: null if it is
   * missing, or a {@code Boolean}, {@code Long}, {@code Double} or {@code String}.
   */
  public @Nullable Object evaluateTyped(Variables variables) {
    Object value = root.evaluate(variables);
    return value instanceof Long || value instanceof Double || value instanceof Boolean
        ? value
        : Values.text(value);
  }

  /** The pieces, for steps that treat values differently from the text around them. */
  public List<Part> parts() {
    return pieces.stream().map(this::part).toList();
  }

  private Part part(Syntax piece) {
    return piece instanceof Braces braces
        ? new Embedded(sibling(source.substring(braces.start(), braces.end())))
        : new Literal(String.valueOf(((Constant) piece).value()));
  }

  /** The text, if it holds no expression. */
  public Optional<String> constant() {
    return pieces.stream().allMatch(Constant.class::isInstance)
        ? Optional.of(evaluate(Variables.of(Map.of())))
        : Optional.empty();
  }

  /** If this is one expression whose last call only doubles single quotes, the rest of it. */
  public Optional<Expression> withoutQuoteDoubling() {
    return pieces.size() == 1
            && pieces.getFirst() instanceof Braces(Invocation last, _, _)
            && doublesQuotes(last)
        ? Optional.of(sibling(source.substring(0, last.subjectEnd()) + "}"))
        : Optional.empty();
  }

  private static boolean doublesQuotes(Invocation call) {
    if (call.arguments().size() != 2
        || !(call.arguments().getFirst() instanceof Constant(String search))
        || !(call.arguments().getLast() instanceof Constant(String replacement))) {
      return false;
    }
    return switch (call.name()) {
      case "replace" -> search.equals("'") && replacement.equals("''");
      case "replaceAll" ->
          QUOTE_REGEXES.contains(search) && DOUBLED_REPLACEMENTS.contains(replacement);
      default -> false;
    };
  }

  private Expression sibling(String text) {
    return new Expression(text, surroundings, origin);
  }

  /** Whether results depend on the order of evaluation, as those of {@code nextInt} do. */
  public boolean isOrderSensitive() {
    return compiler.isOrderSensitive();
  }

  /** The names of the variables that it reads; empty if it may read any. */
  public Optional<Set<String>> variableNames() {
    return compiler.variableNames();
  }

  /** The paths that it gives to {@code field}. */
  public Set<String> fieldPaths() {
    return compiler.fieldPaths();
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
