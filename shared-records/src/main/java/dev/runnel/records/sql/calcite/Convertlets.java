package dev.runnel.records.sql.calcite;

import static java.util.Objects.requireNonNull;

import dev.runnel.records.sql.scalar.Faults;
import dev.runnel.records.sql.scalar.TermCompiler;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.calcite.sql.fun.SqlLiteralChainOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.SqlRexConvertletTable;

/**
 * Turns validated calls into expressions much as they were written. Calcite's own table rewrites
 * many into forms that suit its code generator, and folds casts in ways that lose digits or text.
 */
final class Convertlets implements SqlRexConvertletTable {
  @Override
  public SqlRexConvertlet get(SqlCall call) {
    return Convertlets::convert;
  }

  private static RexNode convert(SqlRexContext context, SqlCall call) {
    RexBuilder builder = context.getRexBuilder();
    return switch (call.getKind()) {
      case AS -> context.convertExpression(call.operand(0));
      case DOT ->
          builder.makeFieldAccess(
              context.convertExpression(call.operand(0)), call.operand(1).toString(), false);
      case LITERAL_CHAIN ->
          context.convertLiteral(SqlLiteralChainOperator.concatenateOperands(call));
      case CAST, SAFE_CAST -> cast(context, call);
      case CASE -> choice(context, (SqlCase) call);
      case BETWEEN -> between(context, call);
      case INTERVAL -> interval(context, call);
      case AND, OR -> connective(context, call);
      default -> plain(context, call);
    };
  }

  private static RexNode plain(SqlRexContext context, SqlCall call) {
    List<RexNode> operands =
        call.isCountStar() ? List.of() : convertAll(context, call.getOperandList());
    RexBuilder builder = context.getRexBuilder();
    RelDataType type = typeOf(context, call, operands);
    if (call.getOperator() instanceof SqlLikeOperator like && like.isNegated()) {
      return builder.makeCall(
          SqlStdOperatorTable.NOT, builder.makeCall(type, like.not(), operands));
    }
    return builder.makeCall(type, call.getOperator(), operands);
  }

  private static List<RexNode> convertAll(SqlRexContext context, List<SqlNode> nodes) {
    return nodes.stream().filter(Objects::nonNull).map(node -> operand(context, node)).toList();
  }

  private static RexNode operand(SqlRexContext context, SqlNode node) {
    RexBuilder builder = context.getRexBuilder();
    return SqlUtil.isNullLiteral(node, false)
        ? builder.makeNullLiteral(builder.getTypeFactory().createSqlType(SqlTypeName.NULL))
        : context.convertExpression(node);
  }

  private static RelDataType typeOf(SqlRexContext context, SqlCall call, List<RexNode> operands) {
    RelDataType validated = context.getValidator().getValidatedNodeTypeIfKnown(call);
    return validated != null
        ? validated
        : context.getRexBuilder().deriveReturnType(call.getOperator(), operands);
  }

  private static RexNode connective(SqlRexContext context, SqlCall call) {
    List<RexNode> operands = convertAll(context, call.getOperandList());
    return context
        .getRexBuilder()
        .makeCall(
            typeOf(context, call, operands),
            call.getOperator(),
            RexUtil.flatten(operands, call.getOperator()));
  }

  private static RexNode cast(SqlRexContext context, SqlCall call) {
    if (call.operandCount() > 2 || !(call.operand(1) instanceof SqlDataTypeSpec target)) {
      throw Faults.unsupported("a CAST to an interval or with a FORMAT");
    }
    RexBuilder builder = context.getRexBuilder();
    RexNode value = operand(context, call.operand(0));
    RelDataType validated = context.getValidator().getValidatedNodeTypeIfKnown(call);
    RelDataType type =
        validated != null
            ? validated
            : target.deriveType(context.getValidator(), value.getType().isNullable());
    if (RexLiteral.isNullLiteral(value)) {
      return builder.makeNullLiteral(type);
    }
    // A cast that validation added has no place in the text.
    if (target.getParserPosition().getLineNum() == 0) {
      return builder.makeAbstractCast(call.getParserPosition(), type, value, false);
    }
    int precision =
        target.getTypeNameSpec() instanceof SqlBasicTypeNameSpec basic ? basic.getPrecision() : -1;
    String name =
        call.getKind() == SqlKind.CAST ? TermCompiler.WRITTEN_CAST : TermCompiler.WRITTEN_TRY_CAST;
    // Calcite tells calls apart by name and operands, so the type has to be one of those.
    return builder.makeCall(
        type,
        new SqlFunction(
            name,
            SqlKind.OTHER_FUNCTION,
            ReturnTypes.explicit(type),
            null,
            null,
            SqlFunctionCategory.SYSTEM),
        List.of(
            value,
            builder.makeExactLiteral(BigDecimal.valueOf(precision)),
            builder.makeLiteral(type.toString())));
  }

  private static RexNode choice(SqlRexContext context, SqlCase call) {
    List<RexNode> parts = new ArrayList<>();
    for (int i = 0; i < call.getWhenOperands().size(); i++) {
      parts.add(operand(context, call.getWhenOperands().get(i)));
      parts.add(operand(context, call.getThenOperands().get(i)));
    }
    parts.add(operand(context, requireNonNull(call.getElseOperand())));
    return context
        .getRexBuilder()
        .makeCall(typeOf(context, call, parts), SqlStdOperatorTable.CASE, parts);
  }

  private static RexNode between(SqlRexContext context, SqlCall call) {
    SqlBetweenOperator operator = (SqlBetweenOperator) call.getOperator();
    RexBuilder builder = context.getRexBuilder();
    List<RexNode> values = convertAll(context, call.getOperandList());
    BinaryOperator<RexNode> within =
        (low, high) ->
            builder.makeCall(
                SqlStdOperatorTable.AND,
                builder.makeCall(SqlStdOperatorTable.GREATER_THAN_OR_EQUAL, values.getFirst(), low),
                builder.makeCall(SqlStdOperatorTable.LESS_THAN_OR_EQUAL, values.getFirst(), high));
    RexNode test = within.apply(values.get(1), values.get(2));
    if (operator.flag == SqlBetweenOperator.Flag.SYMMETRIC) {
      test =
          builder.makeCall(
              SqlStdOperatorTable.OR, test, within.apply(values.get(2), values.get(1)));
    }
    return operator.isNegated() ? builder.makeCall(SqlStdOperatorTable.NOT, test) : test;
  }

  /** INTERVAL n DAY is n times one day. */
  private static RexNode interval(SqlRexContext context, SqlCall call) {
    RexNode unit =
        context.convertLiteral(
            SqlLiteral.createInterval(1, "1", call.operand(1), call.getParserPosition()));
    List<RexNode> factors = List.of(operand(context, call.operand(0)), unit);
    return context
        .getRexBuilder()
        .makeCall(typeOf(context, call, factors), SqlStdOperatorTable.MULTIPLY, factors);
  }
}
