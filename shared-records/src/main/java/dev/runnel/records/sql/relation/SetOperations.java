package dev.runnel.records.sql.relation;

import static java.util.Objects.requireNonNull;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.sql.runtime.Row;
import dev.runnel.records.sql.runtime.Rows;
import dev.runnel.records.sql.scalar.Casts;
import dev.runnel.records.sql.scalar.SqlTypes;
import dev.runnel.records.sql.scalar.Term;
import dev.runnel.records.stream.Chunk;
import dev.runnel.records.stream.RecordStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** UNION, INTERSECT and EXCEPT. Columns are matched by position. */
final class SetOperations {
  private SetOperations() {}

  static Relation compile(SetOp operation, List<Relation> inputs, Casts casts) {
    List<DataType> types =
        IntStream.range(0, inputs.getFirst().types().size())
            .mapToObj(
                i -> SqlTypes.common(inputs.stream().map(input -> input.types().get(i)).toList()))
            .toList();
    boolean appends = operation.kind == SqlKind.UNION && operation.all;
    List<Relation> conformed = new ArrayList<>();
    for (Relation input : inputs) {
      List<Term> terms = new ArrayList<>();
      for (DataType type : types) {
        Term term = casts.convert(input.column(terms.size()), type);
        terms.add(appends ? term : casts.comparable(term));
      }
      conformed.add(input.project(terms));
    }
    if (operation.kind == SqlKind.UNION) {
      Relation all = append(conformed);
      return appends ? all : Grouping.group(all, types.size(), List.of());
    }
    return conformed.stream().reduce((left, right) -> count(operation, left, right)).orElseThrow();
  }

  /** One relation after another. The chunks of each are still worked out on all cores. */
  static Relation append(List<Relation> parts) {
    return Relation.of(
        parts.getFirst().types(),
        execution -> {
          Iterator<Relation> rest = parts.iterator();
          List<RecordStream> opened = new ArrayList<>(List.of(rest.next().open(execution)));
          return RecordStream.of(
              Rows.UNNAMED,
              () -> {
                Chunk chunk = opened.getLast().next();
                while (chunk == null && rest.hasNext()) {
                  opened.add(rest.next().open(execution));
                  chunk = opened.getLast().next();
                }
                return chunk;
              },
              () -> Relation.closeAll(new ArrayList<>(opened)));
        });
  }

  /** Counts how often each side has each row, and gives it as often as the operation says. */
  private static Relation count(SetOp operation, Relation left, Relation right) {
    int width = left.types().size();
    Aggregation counting = Aggregation.count(Term.constant(Scalar.BOOLEAN, true));
    Relation counted =
        Grouping.group(
            append(List.of(marked(left, true, null), marked(right, null, true))),
            width,
            List.of(counting, counting));
    return counted.through(
        left.types(),
        (rows, _, _) ->
            Rows.concat(
                () -> {
                  Row row = rows.next();
                  if (row == null) {
                    return null;
                  }
                  long times =
                      times(
                          operation,
                          (Long) requireNonNull(row.values()[width]),
                          (Long) requireNonNull(row.values()[width + 1]));
                  Row bare = new Row(Arrays.copyOf(row.values(), width), row.place());
                  return Rows.of(Collections.nCopies(Math.toIntExact(times), bare));
                }));
  }

  private static long times(SetOp operation, long onLeft, long onRight) {
    long offered = operation.all ? onLeft : Math.min(onLeft, 1);
    return operation.kind == SqlKind.INTERSECT
        ? Math.min(offered, onRight)
        : Math.max(offered - onRight, 0);
  }

  private static Relation marked(
      Relation side, @Nullable Boolean isLeft, @Nullable Boolean isRight) {
    List<Term> terms = new ArrayList<>(side.columns());
    terms.add(Term.constant(Scalar.BOOLEAN, isLeft));
    terms.add(Term.constant(Scalar.BOOLEAN, isRight));
    return side.project(terms);
  }
}
