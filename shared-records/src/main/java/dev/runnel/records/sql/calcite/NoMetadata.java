package dev.runnel.records.sql.calcite;

import com.google.common.collect.ImmutableList;
import org.apache.calcite.plan.RelOptPredicateList;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelDistribution;
import org.apache.calcite.rel.RelDistributions;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.sql.SqlExplainLevel;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Says that nothing is known about any relation. Calcite's own answers come from code that it
 * generates and compiles, and serve only optimisations that we do not use.
 */
final class NoMetadata extends RelMetadataQuery {
  NoMetadata() {
    super(
        new MetadataHandlerProvider() {
          @Override
          @SuppressWarnings(
              "NullAway") // Every question that would reach a handler is answered below.
          public <H extends MetadataHandler<?>> @Nullable H handler(Class<H> type) {
            return null;
          }
        });
  }

  @Override
  public ImmutableList<RelCollation> collations(RelNode relation) {
    return ImmutableList.of();
  }

  @Override
  public RelDistribution distribution(RelNode relation) {
    return RelDistributions.ANY;
  }

  @Override
  public RelOptPredicateList getPulledUpPredicates(RelNode relation) {
    return RelOptPredicateList.EMPTY;
  }

  @Override
  public @Nullable Boolean areColumnsUnique(
      RelNode relation, ImmutableBitSet columns, boolean ignoreNulls) {
    return null;
  }

  @Override
  public @Nullable Double getMaxRowCount(RelNode relation) {
    return null;
  }

  @Override
  public @Nullable Double getMinRowCount(RelNode relation) {
    return null;
  }

  @Override
  public Boolean isVisibleInExplain(RelNode relation, SqlExplainLevel level) {
    return true;
  }
}
