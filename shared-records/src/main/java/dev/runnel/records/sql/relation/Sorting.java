package dev.runnel.records.sql.relation;

import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.sql.runtime.Execution;
import dev.runnel.records.sql.runtime.Row;
import dev.runnel.records.sql.runtime.Rows;
import dev.runnel.records.sql.runtime.Sorter;
import dev.runnel.records.sql.scalar.Evaluator;
import dev.runnel.records.sql.scalar.Faults;
import dev.runnel.records.sql.scalar.Term;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** ORDER BY, OFFSET and LIMIT. */
final class Sorting {
  private Sorting() {}

  static Relation compile(Sort sort, Relation input, RelationCompiler compiler) {
    Evaluator offset = count(sort.offset, 0, compiler);
    Evaluator limit = count(sort.fetch, Long.MAX_VALUE, compiler);
    Columns columns = new Columns(input.columns());
    List<SortKey> keys = new ArrayList<>();
    for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
      int column = columns.add(compiler.casts().comparable(input.column(key.getFieldIndex())));
      keys.add(SortKey.of(column, key.direction, key.nullDirection));
    }
    Relation sorted =
        input
            .project(columns.terms())
            .through(
                Term.types(columns.terms()),
                (rows, execution, resources) -> {
                  long start = value(offset, execution);
                  long end = start + Math.min(value(limit, execution), Long.MAX_VALUE - start);
                  return keys.isEmpty()
                      ? slice(rows, start, end, true)
                      : slice(sort(rows, keys, end, execution, resources), start, end, false);
                });
    return sorted.project(sorted.columns(input.types().size()));
  }

  static Rows sort(
      Rows rows, List<SortKey> keys, long wanted, Execution execution, List<Closeable> resources)
      throws IOException {
    Sorter sorter = new Sorter(SortKey.order(keys), wanted, execution.reserve("a sort"));
    resources.add(sorter);
    return sorter.sort(rows);
  }

  private static Evaluator count(
      @Nullable RexNode typed, long otherwise, RelationCompiler compiler) {
    return typed == null
        ? new Evaluator.Constant(otherwise)
        : compiler
            .casts()
            .convert(compiler.terms(List.of()).compile(typed), Scalar.LONG)
            .evaluator();
  }

  private static long value(Evaluator count, Execution execution) {
    Object value = count.evaluate(new Object[0], execution);
    if (value instanceof Long number && number >= 0) {
      return number;
    }
    throw Faults.badArgument("LIMIT or OFFSET was given " + value + "; give 0 or more");
  }

  /** Reading on past the end finds bad data wherever it is, however the input was cut up. */
  private static Rows slice(Rows rows, long start, long end, boolean readOn) {
    return new Rows() {
      private long position;

      @Override
      public @Nullable Row next() throws IOException {
        while (position < end || readOn) {
          Row row = rows.next();
          long index = position++;
          if (row == null || (index >= start && index < end)) {
            return row;
          }
        }
        return null;
      }
    };
  }
}
