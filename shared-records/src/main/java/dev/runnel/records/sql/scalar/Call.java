package dev.runnel.records.sql.scalar;

import dev.runnel.records.schema.DataType;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.SqlIntervalQualifier;

/** One use of a function or operator, whose operands are compiled already. */
record Call(RexCall source, List<Term> operands, Casts casts) {
  int size() {
    return operands.size();
  }

  /** The type that validation gave the call. */
  DataType type() {
    return SqlTypes.ofSql(source.getType());
  }

  Term operand(int index) {
    return operands.get(index);
  }

  Term operand(int index, DataType type) {
    return casts.convert(operand(index), type);
  }

  List<Term> operands(DataType type) {
    return operands.stream().map(operand -> casts.convert(operand, type)).toList();
  }

  /** The name of a keyword operand, such as the LEADING of a TRIM or the unit of an EXTRACT. */
  String keyword(int index) {
    RexLiteral literal = (RexLiteral) source.getOperands().get(index);
    SqlIntervalQualifier unit = literal.getType().getIntervalQualifier();
    if (unit == null) {
      return String.valueOf(literal.getValue());
    }
    return (unit.timeFrameName != null ? unit.timeFrameName : unit.getStartUnit().name())
        .toUpperCase(Locale.ROOT);
  }
}
