package dev.runnel.records.sql.relation;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import dev.runnel.records.sql.runtime.Row;
import dev.runnel.records.sql.runtime.Rows;
import dev.runnel.records.sql.scalar.Faults;
import dev.runnel.records.sql.scalar.SqlTypes;
import dev.runnel.records.stream.Batch;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/** Plans joins. The right side is held in memory, and the left streams past it. */
final class Joins {
  private Joins() {}

  /** {@code more} are conditions from the WHERE over an inner join. */
  static Relation join(Join join, List<RexNode> more, RelationCompiler compiler) {
    JoinRelType kind = join.getJoinType();
    if (!Set.of(JoinRelType.INNER, JoinRelType.LEFT, JoinRelType.RIGHT, JoinRelType.FULL)
        .contains(kind)) {
      throw Faults.unsupported("a join of the kind " + kind);
    }
    int width = join.getLeft().getRowType().getFieldCount();
    Predicate<RexNode> onLeft = node -> RelOptUtil.InputFinder.bits(node).length() <= width;
    Predicate<RexNode> onRight = node -> RelOptUtil.InputFinder.bits(node).nextSetBit(0) >= width;
    List<RexNode> leftOnly = new ArrayList<>();
    List<RexNode> rightOnly = new ArrayList<>();
    List<RexNode> shared = new ArrayList<>();
    List<RexNode> conditions = new ArrayList<>(RelOptUtil.conjunctions(join.getCondition()));
    conditions.addAll(more);
    for (RexNode condition : conditions) {
      boolean movable = !RelationCompiler.hasSubquery(condition);
      if (movable && onLeft.test(condition) && !kind.generatesNullsOnRight()) {
        leftOnly.add(condition);
      } else if (movable && onRight.test(condition) && !kind.generatesNullsOnLeft()) {
        rightOnly.add(RexUtil.shift(condition, -width));
      } else {
        shared.add(condition);
      }
    }
    Relation left = compiler.filtered(join.getLeft(), leftOnly);
    Relation right = compiler.filtered(join.getRight(), rightOnly);
    List<DataType> types = beside(left, right);
    Equalities equalities = new Equalities(shared, onLeft, onRight);
    Equalities.Keys keys =
        equalities.compile(
            compiler.terms(left.types()), compiler.terms(right.types()), width, compiler.casts());
    return left.through(
        types,
        new HashJoin(kind, width, right, keys, compiler.terms(types).allOf(equalities.others)));
  }

  private static List<DataType> beside(Relation left, Relation right) {
    return Stream.concat(left.types().stream(), right.types().stream()).toList();
  }

  /** A join whose right side is run anew for each row on the left. */
  static Relation lateral(Correlate correlate, RelationCompiler compiler) {
    Relation left = compiler.compile(correlate.getLeft());
    Set<Integer> variable = Set.of(correlate.getCorrelationId().getId());
    Relation right = compiler.inside(variable, left.types()).compile(correlate.getRight());
    boolean keepsUnmatched = correlate.getJoinType() == JoinRelType.LEFT;
    return left.through(
        beside(left, right),
        (rows, execution, resources) -> {
          List<Closeable> current = new ArrayList<>();
          resources.add(() -> Relation.closeAll(current));
          return Rows.concat(
              () -> {
                Relation.closeAll(current);
                Row row = rows.next();
                if (row == null) {
                  return null;
                }
                Rows partners = right.rows(execution.inside(variable, row.values()), current);
                return paired(
                    row, partners, keepsUnmatched ? new Object[right.types().size()] : null);
              });
        });
  }

  private static Rows paired(Row left, Rows partners, @Nullable Object @Nullable [] whenNone) {
    return new Rows() {
      private boolean first = true;

      @Override
      public @Nullable Row next() throws IOException {
        Row partner = partners.next();
        @Nullable Object[] values = partner != null ? partner.values() : first ? whenNone : null;
        first = false;
        return values == null ? null : new Row(Row.concat(left.values(), values), left.place());
      }
    };
  }

  /** A row for each element of an array or entry of a map. A record's fields become columns. */
  static Relation unnest(Uncollect uncollect, Relation input) {
    int width = uncollect.getRowType().getFieldCount() - (uncollect.withOrdinality ? 1 : 0);
    List<DataType> types = new ArrayList<>();
    switch (input.types().size() == 1 ? input.types().getFirst() : SqlTypes.NULL) {
      case DataType.ArrayOf(DataType.RecordOf(Schema schema)) ->
          schema.fields().forEach(field -> types.add(field.type()));
      case DataType.ArrayOf(DataType element) -> types.add(element);
      case DataType.MapOf(DataType value) -> types.addAll(List.of(DataType.Scalar.STRING, value));
      default -> throw Faults.unsupported("UNNEST of anything but one array or map");
    }
    if (types.size() != width) {
      throw Faults.unsupported("this form of UNNEST");
    }
    boolean spread = input.types().getFirst() instanceof DataType.ArrayOf(DataType.RecordOf _);
    if (uncollect.withOrdinality) {
      types.add(DataType.Scalar.INT);
    }
    return input.map(
        types,
        (batch, _) -> {
          Batch elements = batch.derived();
          for (int i = 0; i < batch.size(); i++) {
            int ordinal = 0;
            for (Object member : members(batch.row(i)[0])) {
              @Nullable Object[] row = Arrays.copyOf(columnsOf(member, spread), types.size());
              if (uncollect.withOrdinality) {
                row[width] = ++ordinal;
              }
              elements.add(row, batch.placeNumber(i));
            }
          }
          return elements;
        });
  }

  private static Collection<?> members(@Nullable Object container) {
    return container instanceof Map<?, ?> map
        ? map.entrySet()
        : container instanceof List<?> list ? list : List.of();
  }

  private static @Nullable Object[] columnsOf(@Nullable Object member, boolean spread) {
    if (member instanceof Map.Entry<?, ?> entry) {
      return new @Nullable Object[] {entry.getKey(), entry.getValue()};
    }
    return spread && member instanceof Struct record
        ? record.values()
        : new @Nullable Object[] {member};
  }
}
