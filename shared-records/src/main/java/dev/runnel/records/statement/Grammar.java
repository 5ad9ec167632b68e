package dev.runnel.records.statement;

import dev.runnel.records.statement.Token.Kind;
import java.util.List;
import java.util.Set;

/** Just enough of SQL's grammar to tell what may stand at a place in one statement. */
final class Grammar {
  /** What stands at a place. */
  enum Role {
    NAME,
    VALUE,
    FRAGMENT
  }

  private static final Set<String> TAKE_PARAMETERS =
      words("SELECT INSERT UPDATE DELETE UPSERT MERGE REPLACE WITH VALUES CALL EXPLAIN ( {");
  private static final Set<String> CLAUSES =
      words(
          "SELECT FROM JOIN WHERE ON SET UPDATE DELETE VALUES VALUE BY HAVING LIMIT OFFSET"
              + " RETURNING INTO TABLE");
  private static final Set<String> BEFORE_NAME =
      words(
          "INTO JOIN UPDATE TABLE TRUNCATE EXISTS INDEX VIEW SCHEMA DATABASE SEQUENCE REFERENCES"
              + " COLUMN CONSTRAINT PARTITION USING SET BY AS RETURNING ONLY");
  private static final Set<String> BEFORE_VALUE =
      words(
          "( [ , = < > + - * / % | & ^ ~ SELECT DISTINCT CASE WHEN THEN ELSE BETWEEN LIKE ILIKE"
              + " LIMIT OFFSET FIRST NEXT TOP INTERVAL FROM FOR DIV MOD");
  private static final Set<String> BEFORE_ROW = words("VALUES VALUE");
  private static final Set<String> QUERIES = words("SELECT DELETE UPDATE");
  private static final Set<String> BEFORE_CONDITION = words("WHERE AND OR NOT ON HAVING");
  private static final Set<String> COMPARISONS = words("= < > ! LIKE ILIKE IN IS NOT BETWEEN");
  private static final Set<String> ARITHMETIC = words("+ - * / %");
  private static final Set<String> LISTS_OF_NAMES =
      words("FROM JOIN SET UPDATE BY RETURNING TABLE");
  private static final Set<String> BEFORE_COLUMNS = words("CONFLICT USING KEY UNIQUE INSERT");
  private static final Set<String> BEFORE_TABLE_WITH_COLUMNS =
      words("INTO TABLE EXISTS REFERENCES");

  private final List<Token> tokens;

  /** The tokens are those of one statement, without its comments. */
  Grammar(List<Token> tokens) {
    this.tokens = tokens;
  }

  static Set<String> words(String list) {
    return Set.of(list.split(" "));
  }

  Token token(int at) {
    return at >= 0 && at < tokens.size() ? tokens.get(at) : Token.NONE;
  }

  String key(int at) {
    return token(at).key();
  }

  /** False for DDL, and for statements such as PREPARE and DO that run a string as code. */
  boolean takesParameters() {
    return TAKE_PARAMETERS.contains(key(0))
        || (key(0).equals("EXEC") && token(1).kind() == Kind.WORD);
  }

  /** The role of a word that holds an expression. */
  Role roleOfWord(int at) {
    String before = key(at - 1);
    if (at == 0 || namesRoutine(at)) {
      return Role.FRAGMENT;
    }
    if (before.equals(".") || key(at + 1).equals(".") || hasLetters(at) || expectsName(at)) {
      return Role.NAME;
    }
    if (startsCondition(at) && !endsRange(at)) {
      if (COMPARISONS.contains(key(at + 1))) {
        return isComparedWithColumn(at) ? Role.VALUE : Role.NAME;
      }
      return ARITHMETIC.contains(key(at + 1)) ? Role.VALUE : Role.FRAGMENT;
    }
    return BEFORE_VALUE.contains(before) || endsRange(at) ? Role.VALUE : Role.FRAGMENT;
  }

  /** Whether MySQL's users would write a string here, where the standard reads "x" as a name. */
  boolean suggestsValue(int at) {
    int list = opening(at);
    return !key(at + 1).equals(".")
        && (COMPARISONS.contains(key(at - 1))
            || key(list - 1).equals("IN")
            || (list >= 0 && BEFORE_ROW.contains(clause(list))));
  }

  /** Whether a name stands here, going by the words before it. */
  boolean expectsName(int at) {
    String before = key(at - 1);
    return switch (before) {
      case "FROM" -> !key(at - 2).equals("DISTINCT") && (opening(at) < 0 || inQuery(at - 1));
      case "[" -> key(at - 2).equals(".") || expectsName(at - 1);
      case "ON", "TO", "ADD", "DROP" -> !takesParameters();
      case "(", "," ->
          inColumnList(at) || LISTS_OF_NAMES.contains(clause(at)) || isSelectedColumn(at);
      default -> BEFORE_NAME.contains(before) || isSelectedColumn(at);
    };
  }

  /** The function that this is a whole argument of; empty if there is none. */
  String functionAround(int at) {
    boolean alone =
        (key(at - 1).equals("(") || key(at - 1).equals(","))
            && (key(at + 1).equals(")") || key(at + 1).equals(","));
    return alone ? key(opening(at) - 1) : "";
  }

  private boolean hasLetters(int at) {
    return token(at).text().chars().anyMatch(c -> Character.isLetter(c) || c == '_');
  }

  private boolean namesRoutine(int at) {
    return key(at + 1).equals("(") && !expectsName(startOfName(at));
  }

  private int startOfName(int at) {
    return key(at - 1).equals(".") ? startOfName(at - 2) : at;
  }

  private boolean inColumnList(int at) {
    int list = opening(at);
    if (!key(list).equals("(") || BEFORE_ROW.contains(key(list - 1)) || inQuery(at)) {
      return false;
    }
    String beforeTable = key(startOfName(list - 1) - 1);
    return BEFORE_COLUMNS.contains(key(list - 1))
        || (!key(list - 1).equals("(") && BEFORE_TABLE_WITH_COLUMNS.contains(beforeTable))
        || (beforeTable.equals("ON") && !takesParameters());
  }

  /** A constant is seldom selected from a table without a name, except to be inserted. */
  private boolean isSelectedColumn(int at) {
    return key(0).equals("SELECT")
        && clause(at).equals("SELECT")
        && Set.of("SELECT", "DISTINCT", ",").contains(key(at - 1))
        && Set.of("FROM", ",").contains(key(at + 1))
        && tokens.stream().anyMatch(token -> token.key().equals("FROM"));
  }

  private boolean startsCondition(int at) {
    return key(at - 1).equals("(")
        ? startsCondition(at - 1)
        : BEFORE_CONDITION.contains(key(at - 1));
  }

  /** Whether it follows the AND of a BETWEEN. */
  private boolean endsRange(int at) {
    if (!key(at - 1).equals("AND")) {
      return false;
    }
    int word = search(at - 1, Set.of("BETWEEN", "AND"));
    return key(word).equals("BETWEEN");
  }

  private boolean isComparedWithColumn(int at) {
    int other = at + 1;
    while (COMPARISONS.contains(key(other))) {
      other++;
    }
    Token operand = token(other);
    return operand.kind() == Kind.QUOTED_NAME
        || (operand.kind() == Kind.WORD
            && Character.isLetter(operand.text().charAt(0))
            && !Identifiers.isReserved(operand.text())
            && !key(other + 1).equals("(")
            && token(other + 1).kind() != Kind.STRING);
  }

  private boolean inQuery(int at) {
    return QUERIES.contains(key(search(at, QUERIES)));
  }

  /** The keyword that opens the clause; for the inside of brackets with none, the bracket. */
  private String clause(int at) {
    return key(search(at, CLAUSES));
  }

  /** Where the enclosing bracket is, or -1. */
  private int opening(int at) {
    return search(at, Set.of());
  }

  /** Goes back at this depth to one of the words, or else to the enclosing bracket or -1. */
  private int search(int from, Set<String> wanted) {
    int depth = 0;
    for (int at = from - 1; at >= 0; at--) {
      String key = key(at);
      if (key.equals(")") || key.equals("]")) {
        depth++;
      } else if (key.equals("(") || key.equals("[")) {
        if (depth-- == 0) {
          return at;
        }
      } else if (depth == 0 && wanted.contains(key) && !isColumnCalledValue(at)) {
        return at;
      }
    }
    return -1;
  }

  private boolean isColumnCalledValue(int at) {
    return key(at).equals("VALUE") && !key(at + 1).equals("(");
  }
}
