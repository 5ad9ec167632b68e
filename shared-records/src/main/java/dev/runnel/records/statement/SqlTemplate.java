package dev.runnel.records.statement;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.expression.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * SQL with expressions in it, compiled so that no value can change what the statement does: values
 * become parameters, and names are checked. Safe to share between threads.
 */
public final class SqlTemplate {
  private final Expression[] expressions;
  private final boolean[] doublesQuotes;
  private final Blank whole;
  private final List<Slot> slots;

  private SqlTemplate(String sql, List<Expression> found, boolean rawAllowed) {
    SlotPlanner planner = new SlotPlanner(sql, found, rawAllowed);
    whole = planner.whole();
    slots = planner.plan();
    expressions = found.toArray(Expression[]::new);
    doublesQuotes = new boolean[expressions.length];
    for (Slot slot : slots) {
      if (slot instanceof Slot.Quoted(Blank blank, _)) {
        for (int i = blank.first(); i < blank.first() + blank.holes(); i++) {
          Optional<Expression> undoubled = found.get(i).withoutQuoteDoubling();
          expressions[i] = undoubled.orElse(found.get(i));
          doublesQuotes[i] = undoubled.isPresent();
        }
      }
    }
  }

  /**
   * Compiles a template.
   *
   * @param rawAllowed whether what cannot be bound is written into the statement as it is
   * @throws IllegalArgumentException if something cannot be bound; the message says what to change
   */
  public static SqlTemplate compile(Expression template, boolean rawAllowed) {
    return compile(template.parts(), rawAllowed);
  }

  /** The same, for a template whose text has had escapes of its own resolved. */
  public static SqlTemplate compile(List<Expression.Part> parts, boolean rawAllowed) {
    StringBuilder sql = new StringBuilder();
    List<Expression> expressions = new ArrayList<>();
    for (Expression.Part part : parts) {
      switch (part) {
        case Expression.Literal(String text) when text.indexOf(Token.HOLE) >= 0 ->
            throw new IllegalArgumentException("the SQL has the character U+FFFF; remove it");
        case Expression.Literal(String text) -> sql.append(text);
        case Expression.Embedded(Expression expression) -> {
          sql.append(Token.HOLE);
          expressions.add(expression);
        }
      }
    }
    return new SqlTemplate(sql.toString(), expressions, rawAllowed);
  }

  /**
   * Gives the statement for these variables.
   *
   * @throws BadDataException if a value is not the number or the name that its place needs
   */
  public BoundSql bind(Variables variables) {
    return fill(variables).bound();
  }

  /** Like {@link #bind}, where the plain text is needed too. Each expression is evaluated once. */
  public Filled fill(Variables variables) {
    String[] values = new String[expressions.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = expressions[i].evaluate(variables);
    }
    Slot.Draft draft = new Slot.Draft();
    for (Slot slot : slots) {
      slot.write(values, draft);
    }
    return new Filled(values, draft.finish());
  }

  /** A template with its values. */
  public final class Filled {
    private final String[] values;
    private final BoundSql bound;

    private Filled(String[] values, BoundSql bound) {
      this.values = values;
      this.bound = bound;
    }

    public BoundSql bound() {
      return bound;
    }

    /** Roughly the bytes that it holds. */
    public long weight() {
      long characters = bound.sql().length();
      for (String value : values) {
        characters += value.length();
      }
      return 2 * characters + 64L * values.length;
    }

    /** What the template gives as an ordinary expression. It is not safe to run. */
    public String text() {
      String[] typed = values.clone();
      for (int i = 0; i < typed.length; i++) {
        if (doublesQuotes[i]) {
          typed[i] = typed[i].replace("'", "''");
        }
      }
      return whole.fill(typed);
    }
  }
}
