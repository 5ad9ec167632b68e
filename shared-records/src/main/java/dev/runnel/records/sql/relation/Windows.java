package dev.runnel.records.sql.relation;

import static java.util.Objects.requireNonNull;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.sql.runtime.Execution;
import dev.runnel.records.sql.runtime.Reservation;
import dev.runnel.records.sql.runtime.Row;
import dev.runnel.records.sql.runtime.Rows;
import dev.runnel.records.sql.runtime.Sizes;
import dev.runnel.records.sql.scalar.Casts;
import dev.runnel.records.sql.scalar.Term;
import dev.runnel.records.sql.scalar.TermCompiler;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;
import org.jspecify.annotations.Nullable;

/**
 * Adds the results of window functions to rows: a sort for each window, then a partition at a time.
 */
final class Windows {
  private final List<SortKey> partitioning = new ArrayList<>();
  private final List<SortKey> order = new ArrayList<>();
  private final List<WindowFunction> functions = new ArrayList<>();
  private final int width;

  private Windows(int width) {
    this.width = width;
  }

  /** The input with a column for each OVER in the projection, which {@code results} then names. */
  static Relation addTo(
      Relation input, Project project, Map<RexNode, Term> results, RelationCompiler compiler) {
    Map<List<?>, Set<RexOver>> byWindow = new LinkedHashMap<>();
    new RexShuttle() {
      @Override
      public RexNode visitOver(RexOver over) {
        List<?> window = List.of(over.getWindow().partitionKeys, over.getWindow().orderKeys);
        byWindow.computeIfAbsent(window, _ -> new LinkedHashSet<>()).add(over);
        return over;
      }
    }.visitList(project.getProjects());
    Relation extended = input;
    for (Set<RexOver> calls : byWindow.values()) {
      int position = extended.types().size();
      extended =
          new Windows(position)
              .compile(
                  extended, List.copyOf(calls), project.getCluster().getRexBuilder(), compiler);
      for (RexOver call : calls) {
        results.put(call, extended.column(position++));
      }
    }
    return extended;
  }

  private Relation compile(
      Relation input, List<RexOver> calls, RexBuilder builder, RelationCompiler compiler) {
    TermCompiler terms = compiler.terms(input.types());
    Casts casts = compiler.casts();
    Columns columns = new Columns(input.columns());
    RexWindow window = calls.getFirst().getWindow();
    for (RexNode key : window.partitionKeys) {
      partitioning.add(SortKey.ascending(columns.add(casts.comparable(terms.compile(key)))));
    }
    for (RexFieldCollation key : window.orderKeys) {
      int column = columns.add(casts.comparable(terms.compile(requireNonNull(key.left))));
      order.add(SortKey.of(column, key.getDirection(), key.getNullDirection()));
    }
    List<DataType> types = new ArrayList<>(input.types());
    for (RexOver call : calls) {
      Frame frame = new Frame(call.getWindow(), columns, terms, casts, builder);
      functions.add(
          WindowFunction.compile(call, terms.compile(call.getOperands()), frame, columns, casts));
      types.add(functions.getLast().type());
    }
    return input.project(columns.terms()).through(types, this::run);
  }

  private Rows run(Rows input, Execution execution, List<Closeable> resources) throws IOException {
    List<SortKey> keys = Stream.concat(partitioning.stream(), order.stream()).toList();
    Rows sorted =
        keys.isEmpty() ? input : Sorting.sort(input, keys, Long.MAX_VALUE, execution, resources);
    Comparator<Row> byPartition = SortKey.order(partitioning);
    Reservation memory = execution.reserve("one partition of a window");
    resources.add(memory::close);
    return Rows.concat(
        new Rows.Parts() {
          private @Nullable Row ahead = sorted.next();

          @Override
          public @Nullable Rows next() throws IOException {
            memory.close();
            List<Row> rows = new ArrayList<>();
            while (ahead != null
                && (rows.isEmpty() || byPartition.compare(rows.getFirst(), ahead) == 0)) {
              memory.require(ahead.size() + (long) Sizes.ENTRY * functions.size());
              rows.add(ahead);
              ahead = sorted.next();
            }
            return rows.isEmpty() ? null : evaluate(rows, execution);
          }
        });
  }

  private Rows evaluate(List<Row> rows, Execution execution) {
    Partition partition = new Partition(rows, SortKey.order(order));
    List<@Nullable Object[]> results = new ArrayList<>();
    functions.forEach(function -> results.add(function.body().evaluate(partition, execution)));
    for (int i = 0; i < rows.size(); i++) {
      @Nullable Object[] values = Arrays.copyOf(rows.get(i).values(), width + results.size());
      for (int function = 0; function < results.size(); function++) {
        values[width + function] = results.get(function)[i];
      }
      rows.set(i, new Row(values, rows.get(i).place()));
    }
    return Rows.of(rows);
  }
}
