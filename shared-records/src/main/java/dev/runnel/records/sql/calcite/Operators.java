package dev.runnel.records.sql.calcite;

import dev.runnel.records.sql.scalar.Definition;
import dev.runnel.records.sql.scalar.SqlTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlOperandCountRanges;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.jspecify.annotations.Nullable;

/** The functions that a query may call: those of standard SQL, then our own. */
final class Operators implements SqlOperatorTable {
  static final Operators INSTANCE = new Operators();

  /** Standard functions of a date that we declare anew, so that they take text as MySQL's do. */
  private static final Set<String> TAKING_TEXT =
      Set.of(
          "YEAR",
          "QUARTER",
          "MONTH",
          "WEEK",
          "DAYOFYEAR",
          "DAYOFMONTH",
          "DAYOFWEEK",
          "HOUR",
          "MINUTE",
          "SECOND",
          "LAST_DAY",
          "TIMESTAMPDIFF");

  private final Map<String, SqlOperator> declared = new ConcurrentHashMap<>();

  private Operators() {}

  static boolean has(String name) {
    List<SqlOperator> found = new ArrayList<>();
    INSTANCE.lookupOperatorOverloads(
        new SqlIdentifier(name, SqlParserPos.ZERO),
        null,
        SqlSyntax.FUNCTION,
        found,
        SqlNameMatchers.withCaseSensitive(false));
    return !found.isEmpty();
  }

  @Override
  public void lookupOperatorOverloads(
      SqlIdentifier identifier,
      @Nullable SqlFunctionCategory category,
      SqlSyntax syntax,
      List<SqlOperator> found,
      SqlNameMatcher matcher) {
    String name = identifier.names.getLast().toUpperCase(Locale.ROOT);
    if (!TAKING_TEXT.contains(name)) {
      SqlStdOperatorTable.instance()
          .lookupOperatorOverloads(identifier, category, syntax, found, matcher);
    }
    if (found.isEmpty() && identifier.isSimple()) {
      SqlOperator fromGrammar = fromGrammar(name);
      if (fromGrammar != null) {
        found.add(fromGrammar);
      } else if (syntax == SqlSyntax.FUNCTION) {
        Definition.named(name)
            .ifPresent(own -> found.add(declared.computeIfAbsent(name, _ -> declare(name, own))));
      }
    }
  }

  /** Calcite's library is slow to load, so it is touched only for a query that needs it. */
  private static @Nullable SqlOperator fromGrammar(String name) {
    return switch (name) {
      case "GROUP_CONCAT" -> SqlLibraryOperators.GROUP_CONCAT;
      case "STRING_AGG" -> SqlLibraryOperators.STRING_AGG;
      case "ARRAY_AGG" -> SqlLibraryOperators.ARRAY_AGG;
      case "BOOL_AND" -> SqlLibraryOperators.BOOL_AND;
      case "BOOL_OR" -> SqlLibraryOperators.BOOL_OR;
      case "TRY_CAST" -> SqlLibraryOperators.TRY_CAST;
      case "ILIKE" -> SqlLibraryOperators.ILIKE;
      case "NOT ILIKE" -> SqlLibraryOperators.NOT_ILIKE;
      case "RLIKE" -> SqlLibraryOperators.RLIKE;
      case "NOT RLIKE" -> SqlLibraryOperators.NOT_RLIKE;

      default -> null;
    };
  }

  private static SqlOperator declare(String name, Definition definition) {
    int most = definition.mostOperands();
    return new SqlFunction(
        name,
        SqlKind.OTHER_FUNCTION,
        call ->
            SqlTypes.toSql(
                definition.resultFor(
                    call.collectOperandTypes().stream().map(SqlTypes::ofSql).toList()),
                call.getTypeFactory()),
        null,
        OperandTypes.variadic(
            SqlOperandCountRanges.between(
                definition.leastOperands(), most == Integer.MAX_VALUE ? -1 : most)),
        SqlFunctionCategory.SYSTEM) {
      @Override
      public String getAllowedSignatures(String shown) {
        return shown + " with " + definition.leastOperands() + " or more arguments";
      }
    };
  }

  @Override
  public List<SqlOperator> getOperatorList() {
    return SqlStdOperatorTable.instance().getOperatorList();
  }
}
