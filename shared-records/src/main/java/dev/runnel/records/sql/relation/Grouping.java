package dev.runnel.records.sql.relation;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.DataType.Scalar;
import dev.runnel.records.sql.runtime.Accumulator;
import dev.runnel.records.sql.runtime.Grouper;
import dev.runnel.records.sql.runtime.Row;
import dev.runnel.records.sql.runtime.Rows;
import dev.runnel.records.sql.scalar.Casts;
import dev.runnel.records.sql.scalar.Faults;
import dev.runnel.records.sql.scalar.Term;
import dev.runnel.records.stream.RecordStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** GROUP BY and DISTINCT, with ROLLUP, CUBE and GROUPING SETS. */
final class Grouping {
  private Grouping() {}

  static Relation compile(Aggregate node, Relation input, Casts casts) {
    List<Term> terms = new ArrayList<>();
    node.getGroupSet().forEach(column -> terms.add(casts.comparable(input.column(column))));
    int keys = terms.size();
    boolean plain =
        node.getGroupSets().size() == 1
            && node.getAggCallList().stream().noneMatch(Grouping::isGrouping);
    if (!plain) {
      terms.add(Term.constant(Scalar.INT, 0));
    }
    int keysWithSet = terms.size();
    List<Aggregation> aggregations =
        node.getAggCallList().stream()
            .filter(call -> !isGrouping(call))
            .map(call -> aggregation(call, input, casts))
            .toList();
    aggregations.forEach(aggregation -> terms.add(aggregation.input()));
    Relation prepared = input.project(terms);
    Relation grouped =
        group(
            withTotals(node, plain ? prepared : forEachSet(node, prepared), plain),
            keysWithSet,
            aggregations);
    List<Term> result = new ArrayList<>(grouped.columns(keys));
    int next = keysWithSet;
    for (AggregateCall call : node.getAggCallList()) {
      result.add(
          isGrouping(call)
              ? grouped
                  .column(keys)
                  .map(Scalar.LONG, set -> leftOut(call, node.getGroupSets().get((Integer) set)))
              : grouped.column(next++));
    }
    return grouped.project(result);
  }

  /** Groups rows that hold the keys, then the input of each aggregation. */
  static Relation group(Relation input, int keys, List<Aggregation> aggregations) {
    List<DataType> types = new ArrayList<>(input.types().subList(0, keys));
    aggregations.forEach(aggregation -> types.add(aggregation.type()));
    List<Accumulator.Factory> factories = aggregations.stream().map(Aggregation::factory).toList();
    return input.through(
        types,
        (rows, execution, resources) -> {
          Grouper grouper =
              new Grouper(keys, factories, execution.reserve("an aggregate that keeps its values"));
          resources.add(grouper);
          return grouper.group(rows);
        });
  }

  private static boolean isGrouping(AggregateCall call) {
    return call.getAggregation().getKind() == SqlKind.GROUPING;
  }

  /** A bit for each argument of GROUPING, set if the grouping set lacks it. */
  private static long leftOut(AggregateCall call, ImmutableBitSet set) {
    long bits = 0;
    for (int column : call.getArgList()) {
      bits = bits << 1 | (set.get(column) ? 0 : 1);
    }
    return bits;
  }

  private static Aggregation aggregation(AggregateCall call, Relation input, Casts casts) {
    if (call.distinctKeys != null) {
      throw Faults.unsupported("WITHIN DISTINCT");
    }
    List<Term> arguments = new ArrayList<>(call.getArgList().stream().map(input::column).toList());
    List<Term> orderValues = new ArrayList<>();
    List<SortKey> order = new ArrayList<>();
    for (RelFieldCollation key : call.collation.getFieldCollations()) {
      order.add(SortKey.of(orderValues.size(), key.direction, key.nullDirection));
      orderValues.add(casts.comparable(input.column(key.getFieldIndex())));
    }
    Aggregation aggregation =
        new Aggregation.Request(
                call.getAggregation(),
                arguments,
                call.isDistinct(),
                call.getType(),
                orderValues,
                order)
            .compile(casts);
    return call.hasFilter() ? aggregation.onlyWhere(input.column(call.filterArg)) : aggregation;
  }

  /** Each row once for each grouping set, with the set's number, and null for the keys it lacks. */
  private static Relation forEachSet(Aggregate node, Relation prepared) {
    int[] keys = node.getGroupSet().toArray();
    List<ImmutableBitSet> sets = node.getGroupSets();
    return prepared.through(
        prepared.types(),
        (rows, _, _) ->
            Rows.concat(
                () -> {
                  Row row = rows.next();
                  if (row == null) {
                    return null;
                  }
                  List<Row> copies = new ArrayList<>(sets.size());
                  for (ImmutableBitSet set : sets) {
                    @Nullable Object[] values = row.values().clone();
                    for (int i = 0; i < keys.length; i++) {
                      values[i] = set.get(keys[i]) ? values[i] : null;
                    }
                    values[keys.length] = copies.size();
                    copies.add(new Row(values, row.place()));
                  }
                  return Rows.of(copies);
                }));
  }

  /** A grand total exists even with no input. A row of nulls makes it, and adds nothing to it. */
  private static Relation withTotals(Aggregate node, Relation prepared, boolean plain) {
    List<@Nullable Object[]> seeds = new ArrayList<>();
    for (int set = 0; set < node.getGroupSets().size(); set++) {
      if (node.getGroupSets().get(set).isEmpty()) {
        seeds.add(new Object[prepared.types().size()]);
        if (!plain) {
          seeds.getLast()[node.getGroupCount()] = set;
        }
      }
    }
    Relation totals = Relation.of(prepared.types(), _ -> RecordStream.of(Rows.UNNAMED, seeds));
    return seeds.isEmpty() ? prepared : SetOperations.append(List.of(prepared, totals));
  }
}
