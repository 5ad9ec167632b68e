package dev.runnel.records.sql.calcite;

import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUnresolvedFunction;

/** What a parsed query names, which is known before any schema is. */
public final class Mentions {
  private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private boolean everyField;

  /**
   * Looks through the query.
   *
   * @throws BadDataException if it calls a function that does not exist
   */
  public Mentions(SqlNode query) {
    visit(query);
  }

  /** Whether the query might read the input's field. */
  public boolean mightRead(String field) {
    return everyField || names.contains(field);
  }

  private void visit(SqlNode node) {
    if (node instanceof SqlIdentifier name) {
      everyField |= name.isStar();
      names.addAll(name.names);
    }
    if (node instanceof SqlCall call) {
      if (isCountOfRows(call)) {
        return;
      }
      checkFunction(call);
      everyField |= readsUnnamedFields(call);
    }
    Dialect.childrenOf(node).forEach(this::visit);
  }

  private static boolean isCountOfRows(SqlCall call) {
    return call.getOperator().getName().equalsIgnoreCase("COUNT")
        && call.operandCount() == 1
        && call.operand(0) instanceof SqlIdentifier name
        && name.isStar();
  }

  private static boolean readsUnnamedFields(SqlCall call) {
    return switch (call.getKind()) {
      case JOIN -> ((SqlJoin) call).isNatural();
      case AS -> call.operandCount() > 2;
      case EXPLICIT_TABLE, PIVOT, UNPIVOT -> true;
      default -> false;
    };
  }

  private static void checkFunction(SqlCall call) {
    if (call.getOperator() instanceof SqlUnresolvedFunction function
        && !Operators.has(function.getName())) {
      throw Dialect.invalid(
          Dialect.at(call.getParserPosition())
              + "there is no function "
              + function.getName()
              + "; the manual's page on SQL lists those that there are");
    }
  }
}
