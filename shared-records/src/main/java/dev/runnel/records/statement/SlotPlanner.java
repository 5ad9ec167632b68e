package dev.runnel.records.statement;

import dev.runnel.records.expression.Expression;
import dev.runnel.records.statement.Token.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Decides, once for a template, how each of its expressions gets into the statement. */
final class SlotPlanner {
  private static final String HOLE = String.valueOf(Token.HOLE);
  private static final Pattern UNCERTAIN_BACKSLASH = Pattern.compile("\\\\(?![%_])");
  private static final Set<String> TEXT_PREFIXES = Grammar.words("N E _UTF8 _UTF8MB4");
  private static final Set<String> BINARY_PREFIXES = Grammar.words("X B Q & _BINARY");
  private static final Set<String> TYPES =
      Grammar.words(
          "DATE TIME TIMESTAMP TIMESTAMPTZ TIMETZ INTERVAL UUID JSONB INTEGER BIGINT BOOLEAN INET");
  // A bare cast to one of these does not give what the literal would in every database.
  private static final Set<String> UNCERTAIN_TYPES = Grammar.words("JSON NUMERIC DECIMAL");
  private static final Set<String> UNITS = Grammar.words("YEAR MONTH WEEK DAY HOUR MINUTE SECOND");
  private static final Set<String> TAKE_ANY_TYPE =
      Grammar.words(
          "CONCAT CONCAT_WS FORMAT JSON_BUILD_OBJECT JSONB_BUILD_OBJECT JSON_BUILD_ARRAY"
              + " JSONB_BUILD_ARRAY");

  /** A slot, and the stretch of the template that it takes the place of. */
  private record Placed(int start, int end, Slot slot) {
    Placed(Token token, Slot slot) {
      this(token.start(), token.end(), slot);
    }
  }

  private final String sql;
  private final List<Expression> expressions;
  private final boolean rawAllowed;

  /** The SQL has a {@link Token#HOLE} for each of the expressions. */
  SlotPlanner(String sql, List<Expression> expressions, boolean rawAllowed) {
    this.sql = sql;
    this.expressions = expressions;
    this.rawAllowed = rawAllowed;
  }

  /** The whole template, as plain text. */
  Blank whole() {
    return blank(new Token(Kind.WORD, sql, 0), sql);
  }

  List<Slot> plan() {
    if (expressions.isEmpty()) {
      return List.of(fixed(0, sql.length()));
    }
    List<Token> tokens;
    try {
      tokens = SqlLexer.tokens(sql);
    } catch (IllegalArgumentException e) {
      if (rawAllowed) {
        return List.of(new Slot.Raw(whole()));
      }
      throw e;
    }
    List<Slot> slots = new ArrayList<>();
    int done = 0;
    for (Placed placed : placeAll(tokens)) {
      slots.add(fixed(done, placed.start()));
      slots.add(placed.slot());
      done = placed.end();
    }
    slots.add(fixed(done, sql.length()));
    return List.copyOf(slots);
  }

  private Slot fixed(int start, int end) {
    String text = sql.substring(start, end);
    return new Slot.Fixed(text, SqlLexer.markers(text));
  }

  private List<Placed> placeAll(List<Token> tokens) {
    List<Placed> placed = new ArrayList<>();
    List<Token> statement = new ArrayList<>();
    for (Token token : tokens) {
      if (token.kind() == Kind.COMMENT) {
        if (token.hasHole()) {
          placed.add(unbindable(token, "is inside a comment", "take it out"));
        }
      } else if (token.text().equals(";")) {
        placeStatement(statement, placed);
        statement = new ArrayList<>();
      } else {
        statement.add(token);
      }
    }
    placeStatement(statement, placed);
    placed.sort(Comparator.comparingInt(Placed::start));
    return placed;
  }

  private void placeStatement(List<Token> statement, List<Placed> placed) {
    Grammar grammar = new Grammar(statement);
    for (int at = 0; at < statement.size(); at++) {
      if (statement.get(at).hasHole()) {
        placed.add(
            switch (statement.get(at).kind()) {
              case STRING -> string(grammar, at);
              case QUOTED_NAME -> quotedName(grammar, at);
              default -> word(grammar, at);
            });
      }
    }
  }

  private Placed word(Grammar grammar, int at) {
    Token token = grammar.token(at);
    return switch (grammar.roleOfWord(at)) {
      case NAME -> name(token, false);
      case VALUE ->
          grammar.takesParameters()
              ? new Placed(token, new Slot.Bare(blank(token, token.text()), rawAllowed))
              : withoutParameters(grammar, token);
      case FRAGMENT ->
          unbindable(
              token,
              at == 0 ? "would supply the statement itself" : "would supply a piece of SQL",
              "write the SQL out, with expressions only for values and for names of tables and"
                  + " columns");
    };
  }

  private Placed quotedName(Grammar grammar, int at) {
    Token token = grammar.token(at);
    return token.text().startsWith("\"") && grammar.suggestsValue(at)
        ? unbindable(
            token,
            "is text to MySQL and a column to other databases",
            "put a value in single quotes, or the table's name before a column")
        : name(token, true);
  }

  private Placed name(Token token, boolean quoted) {
    Blank blank = blank(token, token.text());
    return new Placed(token, rawAllowed ? new Slot.Raw(blank) : new Slot.Name(blank, quoted));
  }

  private Placed string(Grammar grammar, int at) {
    Token token = grammar.token(at);
    if (!grammar.takesParameters()) {
      return withoutParameters(grammar, token);
    }
    if (token.text().startsWith("'") && UNCERTAIN_BACKSLASH.matcher(token.text()).find()) {
      return unbindable(
          token,
          "has a backslash, which databases read differently",
          "move the backslash into the expression, or into a string of its own");
    }
    if (grammar.token(at - 1).kind() == Kind.STRING
        || grammar.token(at + 1).kind() == Kind.STRING) {
      return unbindable(token, "continues another string", "join the two into one");
    }
    if (grammar.key(at - 1).equals("AS") || grammar.key(at - 1).endsWith("FILE")) {
      return unbindable(token, "is a name, not a value", "write it out");
    }
    return literal(grammar, at);
  }

  /** A string, with the words around it that give its type. */
  private Placed literal(Grammar grammar, int at) {
    Token token = grammar.token(at);
    String before = grammar.key(at - 1);
    boolean prefixed = grammar.token(at - 1).end() == token.start();
    if (prefixed && BINARY_PREFIXES.contains(before)) {
      return unbindable(
          token, "is in a coded literal", "pass a plain string to a function such as UNHEX");
    }
    if (before.equals("INTERVAL") && UNITS.contains(grammar.key(at + 1))) {
      return unbindable(
          token,
          "is in an interval with a unit",
          "write ${n} * INTERVAL '1' DAY or, for MySQL, INTERVAL ${n} DAY");
    }
    if (UNCERTAIN_TYPES.contains(before)) {
      return unbindable(token, "is in a " + before + " literal", "write a CAST to the exact type");
    }
    if (prefixed && TEXT_PREFIXES.contains(before)) {
      return parameter(grammar, at - 1, at, at, "?");
    }
    if (grammar.key(at - 2).equals("{") && grammar.key(at + 1).equals("}")) {
      String type = before.equals("D") ? "DATE" : before.equals("T") ? "TIME" : "TIMESTAMP";
      return parameter(grammar, at - 2, at, at + 1, cast(type));
    }
    if (before.equals("ZONE") && grammar.key(at - 3).startsWith("WITH")) {
      String type = grammar.key(at - 4) + " " + grammar.key(at - 3) + " TIME ZONE";
      return parameter(grammar, at - 4, at, at, cast(type));
    }
    if (TYPES.contains(before)) {
      return parameter(grammar, at - 1, at, at, cast(before));
    }
    // PostgreSQL cannot infer a parameter's type here, and no cast to text suits every database.
    boolean untyped =
        TAKE_ANY_TYPE.contains(grammar.functionAround(at)) || grammar.key(at + 1).equals("IS");
    return parameter(grammar, at, at, at, untyped ? "COALESCE(?, '')" : "?");
  }

  private static String cast(String type) {
    // With no precision, TIME drops the fraction of a second.
    return "CAST(? AS " + (type.equals("TIME") ? "TIME(6)" : type) + ")";
  }

  private Placed parameter(Grammar grammar, int first, int at, int last, String marker) {
    Token token = grammar.token(at);
    String text = token.text();
    int quote = text.startsWith("$") ? text.indexOf('$', 1) + 1 : 1;
    String inside = text.substring(quote, text.length() - quote);
    Blank blank = blank(token, quote == 1 ? inside.replace("''", "'") : inside);
    int start = grammar.token(first).start();
    int end = grammar.token(last).end();
    // A quote sets a string apart from a word beside it, as in LIKE'a'AND. A marker does not.
    String spaced = (isWordAt(start - 1) ? " " : "") + marker + (isWordAt(end) ? " " : "");
    return new Placed(start, end, new Slot.Quoted(blank, spaced));
  }

  private boolean isWordAt(int at) {
    return at >= 0 && at < sql.length() && Character.isLetterOrDigit(sql.charAt(at));
  }

  private Placed withoutParameters(Grammar grammar, Token token) {
    return unbindable(
        token,
        "is a value in a statement that starts with %s, which takes no parameters"
            .formatted(source(grammar.token(0))),
        "write the value out");
  }

  private Placed unbindable(Token token, String problem, String remedy) {
    if (rawAllowed) {
      return new Placed(token, new Slot.Raw(blank(token, token.text())));
    }
    throw new IllegalArgumentException(
        "%s %s, so it cannot be bound; %s, or set \"raw-sql: true\" on the step if you trust the value"
            .formatted(source(token), problem, remedy));
  }

  private Blank blank(Token token, String text) {
    return new Blank(List.of(text.split(HOLE, -1)), holesBefore(token), source(token));
  }

  private int holesBefore(Token token) {
    return (int) sql.chars().limit(token.start()).filter(c -> c == Token.HOLE).count();
  }

  private String source(Token token) {
    StringBuilder source = new StringBuilder();
    int next = holesBefore(token);
    for (int i = 0; i < token.text().length(); i++) {
      char c = token.text().charAt(i);
      source.append(c == Token.HOLE ? expressions.get(next++).source() : String.valueOf(c));
    }
    return source.toString();
  }
}
