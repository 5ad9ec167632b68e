package dev.runnel.records.sql.scalar;

import static dev.runnel.records.schema.DataType.Scalar.BOOLEAN;
import static java.util.Objects.requireNonNull;

import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.sql.runtime.Ordering;
import dev.runnel.records.value.Types;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/** Compiles Calcite's expressions over rows of given types into closures. */
public final class TermCompiler {
  /** A CAST that the user wrote, as opposed to one that Calcite added to make types agree. */
  public static final String WRITTEN_CAST = "$CAST";

  /** The same, giving null for a value that cannot be converted. */
  public static final String WRITTEN_TRY_CAST = "$TRY_CAST";

  private static final int SHORTEST_HASHED_LIST = 4;

  private final List<DataType> columns;
  private final Casts casts;
  private final Function<RexNode, Term> fromQuery;

  /**
   * @param fromQuery compiles what depends on the query around: parameters, subqueries, correlation
   *     variables and window functions
   */
  public TermCompiler(List<DataType> columns, Casts casts, Function<RexNode, Term> fromQuery) {
    this.columns = columns;
    this.casts = casts;
    this.fromQuery = fromQuery;
  }

  public List<Term> compile(List<? extends RexNode> nodes) {
    return nodes.stream().map(this::compile).toList();
  }

  public Term compile(RexNode node) {
    return switch (node) {
      case RexInputRef column -> Term.column(columns, column.getIndex());
      case RexLiteral literal -> literal(literal);
      case RexFieldAccess access when !(access.getReferenceExpr() instanceof RexCorrelVariable) ->
          NestedFunctions.field(compile(access.getReferenceExpr()), access.getField().getName());
      case RexSubQuery _, RexOver _ -> fromQuery.apply(node);
      case RexCall call -> call(call);
      default -> fromQuery.apply(node);
    };
  }

  /** A condition that holds when all of these do. */
  public Evaluator allOf(List<RexNode> conditions) {
    List<Term> terms =
        conditions.stream().map(each -> casts.convert(compile(each), BOOLEAN)).toList();
    return (terms.size() == 1 ? terms.getFirst() : Logic.connective(terms, false)).evaluator();
  }

  /** One side of a comparison, without the cast by which Calcite could round it. */
  public Term side(RexNode node) {
    if (node instanceof RexCall cast
        && node.isA(SqlKind.CAST)
        && SqlTypeUtil.isNumeric(node.getType())) {
      return side(cast.getOperands().getFirst());
    }
    return compile(node);
  }

  private Term literal(RexLiteral literal) {
    DataType type = SqlTypes.ofSql(literal.getType());
    if (literal.isNull()) {
      return Term.constant(type, null);
    }
    Object value =
        switch (literal.getTypeName()) {
          case CHAR -> literal.getValueAs(String.class);
          case BINARY -> literal.getValueAs(byte[].class);
          case DATE -> String.valueOf(literal.getValueAs(DateString.class));
          case TIME -> String.valueOf(literal.getValueAs(TimeString.class));
          case TIMESTAMP -> String.valueOf(literal.getValueAs(TimestampString.class));
          case SYMBOL -> String.valueOf(literal.getValue());
          case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> throw Faults.unsupported("a literal with a zone");
          default -> literal.getValue();
        };
    return casts.convert(Term.constant(Types.of(requireNonNull(value)), value), type);
  }

  private Term call(RexCall call) {
    String name = call.getOperator().getName().toUpperCase(Locale.ROOT);
    List<RexNode> operands = call.getOperands();
    return switch (name) {
      case "CAST" -> addedCast(call);
      case WRITTEN_CAST -> writtenCast(compile(operands.getFirst()), call);
      case WRITTEN_TRY_CAST -> tryCast(call);
      case "SEARCH" -> throw Faults.unsupported("this form of IN");
      case "OR" -> membership(call).orElseGet(() -> apply(name, call, compile(operands)));
      case "||" -> apply(name, call, compile(concatenated(call).toList()));
      case "=", "<>", "!=", "<", "<=", ">", ">=" ->
          apply(name, call, operands.stream().map(this::side).toList());
      default -> apply(name, call, compile(operands));
    };
  }

  private Term apply(String name, RexCall call, List<Term> operands) {
    return Definition.named(name)
        .orElseThrow(() -> Faults.unsupported(name))
        .compile(new Call(call, operands, casts));
  }

  private static Stream<RexNode> concatenated(RexNode node) {
    return node instanceof RexCall call && call.getOperator().getName().equals("||")
        ? call.getOperands().stream().flatMap(TermCompiler::concatenated)
        : Stream.of(node);
  }

  /** Calcite also casts to change a length or nullability, which leaves the values alone. */
  private Term addedCast(RexCall cast) {
    RexNode operand = cast.getOperands().getFirst();
    DataType target = SqlTypes.ofSql(cast.getType());
    Term term = compile(operand);
    boolean nested =
        cast.getType().isStruct()
            || SqlTypeUtil.isCollection(cast.getType())
            || SqlTypeUtil.isMap(cast.getType());
    return nested || target.equals(SqlTypes.ofSql(operand.getType()))
        ? term
        : casts.convert(term, target);
  }

  private Term writtenCast(Term operand, RexCall cast) {
    if (cast.getType().getIntervalQualifier() != null
        || cast.getOperands().getFirst().getType().getIntervalQualifier() != null) {
      throw Faults.unsupported("a CAST to or from an interval");
    }
    return casts.cast(operand, cast.getType(), RexLiteral.intValue(cast.getOperands().get(1)));
  }

  private Term tryCast(RexCall cast) {
    Term operand = compile(cast.getOperands().getFirst());
    Term converted = writtenCast(Term.column(List.of(operand.type()), 0), cast);
    return new Term(
        converted.type(),
        (row, execution) -> {
          @Nullable Object[] value = {operand.evaluator().evaluate(row, execution)};
          try {
            return converted.evaluator().evaluate(value, execution);
          } catch (BadDataException _) {
            return null;
          }
        });
  }

  /** IN with a list of constants, which Calcite has turned into equalities, as one look-up. */
  private Optional<Term> membership(RexCall or) {
    if (or.getOperands().size() < SHORTEST_HASHED_LIST || RexUtil.SubQueryFinder.find(or) != null) {
      return Optional.empty();
    }
    RexNode sought = null;
    Term converted = null;
    Set<Object> members = new HashSet<>();
    for (RexNode operand : or.getOperands()) {
      if (!(operand instanceof RexCall equality) || !operand.isA(SqlKind.EQUALS)) {
        return Optional.empty();
      }
      RexNode left = equality.getOperands().getFirst();
      List<Term> sides = casts.compared(side(left), side(equality.getOperands().getLast()));
      Optional<Object> member = sides.getLast().constant();
      if (member.isEmpty()
          || (converted != null
              && !(left.equals(sought) && converted.type().equals(sides.getFirst().type())))) {
        return Optional.empty();
      }
      sought = left;
      converted = sides.getFirst();
      members.add(Ordering.key(member.get()));
    }
    return Optional.of(
        requireNonNull(converted).map(BOOLEAN, value -> members.contains(Ordering.key(value))));
  }
}
