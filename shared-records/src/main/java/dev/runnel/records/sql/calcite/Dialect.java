package dev.runnel.records.sql.calcite;

import dev.runnel.records.BadDataException;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.config.Lex;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlDelegatingConformance;
import org.jspecify.annotations.Nullable;

/** The grammar: standard SQL with names in any case, and a few habits of MySQL. */
public final class Dialect {
  /**
   * The deepest nesting of a query. A chain such as a OR b OR c counts a level for each operand.
   */
  private static final int DEEPEST = 250;

  static final SqlConformance CONFORMANCE =
      new SqlDelegatingConformance(SqlConformanceEnum.DEFAULT) {
        @Override
        public boolean isBangEqualAllowed() {
          return true;
        }

        @Override
        public boolean isPercentRemainderAllowed() {
          return true;
        }

        @Override
        public boolean isLimitStartCountAllowed() {
          return true;
        }

        @Override
        public boolean isGroupByAlias() {
          return true;
        }

        @Override
        public boolean isGroupByOrdinal() {
          return true;
        }

        @Override
        public boolean isHavingAlias() {
          return true;
        }

        @Override
        public boolean allowNiladicParentheses() {
          return true;
        }
      };

  private Dialect() {}

  /**
   * Parses one query, which may end with a semicolon.
   *
   * @throws BadDataException if it is not one
   */
  public static SqlNode parse(String sql) {
    String statement = sql.strip().endsWith(";") ? sql.substring(0, sql.lastIndexOf(';')) : sql;
    if (statement.isBlank()) {
      throw invalid("the query is empty; write one such as SELECT * FROM FLOWFILE");
    }
    SqlNode query;
    try {
      query =
          SqlParser.create(
                  statement,
                  SqlParser.config().withLex(Lex.MYSQL_ANSI).withConformance(CONFORMANCE))
              .parseStmt();
    } catch (SqlParseException e) {
      throw e.getCause() instanceof StackOverflowError ? tooDeep() : invalid(describe(e));
    }
    if (!query.isA(SqlKind.QUERY)) {
      throw invalid("the SQL is not a query; write a SELECT");
    }
    checkDepth(query, 0);
    return query;
  }

  private static void checkDepth(@Nullable SqlNode node, int depth) {
    if (depth > DEEPEST) {
      throw tooDeep();
    }
    childrenOf(node).forEach(child -> checkDepth(child, depth + 1));
  }

  static List<SqlNode> childrenOf(@Nullable SqlNode node) {
    List<? extends @Nullable SqlNode> all =
        node instanceof SqlCall call
            ? call.getOperandList()
            : node instanceof SqlNodeList list ? list : List.of();
    return all.stream().filter(Objects::nonNull).map(SqlNode.class::cast).toList();
  }

  static BadDataException tooDeep() {
    return invalid(
        "the query is nested more than " + DEEPEST + " deep; use IN for a long chain of OR");
  }

  private static String describe(SqlParseException e) {
    String problem =
        String.valueOf(e.getMessage())
            .lines()
            .findFirst()
            .orElse("")
            .replaceFirst(" at line \\d+, column \\d+\\.?", "");
    return at(e.getPos())
        + problem
        + "; correct it, and put a name that is also a keyword in double quotes";
  }

  static String at(@Nullable SqlParserPos position) {
    return position == null
        ? "in the SQL: "
        : "at line "
            + position.getLineNum()
            + ", column "
            + position.getColumnNum()
            + " of the SQL: ";
  }

  static BadDataException invalid(String problem) {
    return new BadDataException("invalid-query", problem);
  }
}
