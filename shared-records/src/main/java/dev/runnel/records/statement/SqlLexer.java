package dev.runnel.records.statement;

import dev.runnel.records.statement.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Splits SQL into tokens without knowing its dialect. Safety does not rest on it: a value becomes a
 * parameter or a checked name wherever it is taken to stand.
 */
public final class SqlLexer {
  private static final int UNCLOSED = -1;

  private final String sql;
  private final boolean backslashEscapes;

  private SqlLexer(String sql, boolean backslashEscapes) {
    this.sql = sql;
    this.backslashEscapes = backslashEscapes;
  }

  /**
   * The tokens, by whichever of the standard's and MySQL's rules for a backslash closes all quotes.
   *
   * @throws IllegalArgumentException if neither does, or if both do and they disagree
   */
  static List<Token> tokens(String sql) {
    Optional<List<Token>> standard = new SqlLexer(sql, false).read();
    Optional<List<Token>> mysql = new SqlLexer(sql, true).read();
    if (standard.isPresent() && mysql.isPresent() && !standard.equals(mysql)) {
      throw new IllegalArgumentException(
          "databases disagree on whether \\' ends a string; write a quote inside a string as ''");
    }
    return standard
        .or(() -> mysql)
        .orElseThrow(
            () -> new IllegalArgumentException("a quote or comment in the SQL is open; close it"));
  }

  /** How many {@code ?} the text has outside quotes and comments. */
  static int markers(String sql) {
    return sql.indexOf('?') < 0
        ? 0
        : (int) bestReading(sql).stream().filter(token -> token.kind() == Kind.MARKER).count();
  }

  /** Whether nothing follows a semicolon, outside quotes and comments. */
  public static boolean isOneStatement(String sql) {
    int semicolon = sql.indexOf(';');
    if (semicolon < 0 || sql.substring(semicolon + 1).isBlank()) {
      return true;
    }
    List<Token> tokens = bestReading(sql);
    return !tokens.isEmpty()
        && tokens.stream().limit(tokens.size() - 1L).noneMatch(token -> token.text().equals(";"));
  }

  /** Empty if a quote is open. */
  private static List<Token> bestReading(String sql) {
    return new SqlLexer(sql, false)
        .read()
        .or(() -> new SqlLexer(sql, true).read())
        .orElse(List.of());
  }

  private Optional<List<Token>> read() {
    List<Token> tokens = new ArrayList<>();
    for (int at = 0; at < sql.length(); ) {
      if (Character.isWhitespace(sql.charAt(at))) {
        at++;
        continue;
      }
      Kind kind = kindAt(at);
      int end = endOf(kind, at);
      if (end == UNCLOSED) {
        return Optional.empty();
      }
      tokens.add(new Token(kind, sql.substring(at, end), at));
      at = end;
    }
    return Optional.of(tokens);
  }

  private Kind kindAt(int at) {
    char next = charAt(at + 1);
    return switch (sql.charAt(at)) {
      case '\'' -> Kind.STRING;
      case '"', '`' -> Kind.QUOTED_NAME;
      case '-' -> next == '-' ? Kind.COMMENT : Kind.SYMBOL;
      case '/' -> next == '*' ? Kind.COMMENT : Kind.SYMBOL;
      // MySQL's comment, unless it is PostgreSQL's #> or SQL Server's #temporary.
      case '#' -> Character.isWhitespace(next) ? Kind.COMMENT : Kind.SYMBOL;
      // PostgreSQL's driver takes ?? for the operator.
      case '?' -> next == '?' ? Kind.SYMBOL : Kind.MARKER;
      case '$' -> dollarTag(at).isEmpty() ? Kind.SYMBOL : Kind.STRING;
      default -> isWordPart(sql.charAt(at)) ? Kind.WORD : Kind.SYMBOL;
    };
  }

  private int endOf(Kind kind, int at) {
    char first = sql.charAt(at);
    return switch (kind) {
      case WORD -> endOfWord(at);
      case STRING -> first == '$' ? after(dollarTag(at), at) : endOfQuoted(at);
      case QUOTED_NAME -> endOfQuoted(at);
      case COMMENT -> first == '/' ? after("*/", at) : endOfLine(at);
      case MARKER -> at + 1;
      case SYMBOL -> first == '?' ? at + 2 : at + 1;
    };
  }

  private int endOfWord(int start) {
    boolean number = Character.isDigit(sql.charAt(start));
    int at = start;
    while (isWordPart(charAt(at))
        || charAt(at) == '$'
        || (charAt(at) == '.' && (number || Character.isDigit(charAt(at + 1))))) {
      at++;
    }
    return at;
  }

  private int endOfQuoted(int start) {
    char quote = sql.charAt(start);
    boolean escapeString =
        Character.toUpperCase(charAt(start - 1)) == 'E' && !isWordPart(charAt(start - 2));
    boolean escapes = quote != '`' && (backslashEscapes || escapeString);
    for (int at = start + 1; at < sql.length(); at++) {
      char c = sql.charAt(at);
      if ((c == quote && charAt(at + 1) == quote)
          || (c == '\\' && escapes && charAt(at + 1) != Token.HOLE)) {
        at++;
      } else if (c == quote) {
        return at + 1;
      }
    }
    return UNCLOSED;
  }

  /** The {@code $$} or {@code $tag$} that starts here; empty if none does. */
  private String dollarTag(int start) {
    int at = start + 1;
    while (Character.isLetter(charAt(at))
        || charAt(at) == '_'
        || (at > start + 1 && Character.isDigit(charAt(at)))) {
      at++;
    }
    return charAt(at) == '$' ? sql.substring(start, at + 1) : "";
  }

  /** The end of what opens at {@code start} with a delimiter as long as the closing one. */
  private int after(String closing, int start) {
    int at = sql.indexOf(closing, start + closing.length());
    return at < 0 ? UNCLOSED : at + closing.length();
  }

  private int endOfLine(int start) {
    int at = start;
    while (at < sql.length() && sql.charAt(at) != '\n' && sql.charAt(at) != '\r') {
      at++;
    }
    return at;
  }

  private char charAt(int at) {
    return at >= 0 && at < sql.length() ? sql.charAt(at) : '\0';
  }

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == Token.HOLE;
  }
}
