package dev.runnel.records.sql.calcite;

import static java.util.Objects.requireNonNull;

import dev.runnel.records.BadDataException;
import dev.runnel.records.Suggestions;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.sql.scalar.SqlTypes;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.config.CalciteConnectionConfigImpl;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeImpl;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql2rel.SqlToRelConverter;

/** Has Calcite validate a query against a schema and convert it to relational operators. */
public final class Planner {
  private static final String TABLE = "FLOWFILE";
  private static final Pattern UNKNOWN_COLUMN = Pattern.compile("Column '([^']*)' not found.*");

  private Planner() {}

  /**
   * Plans the query, with no optimisation and no generated code.
   *
   * @throws BadDataException if it does not suit the schema
   */
  public static RelRoot plan(String sql, Schema input, List<DataType> parameters) {
    RelDataTypeFactory types = TypeRules.newFactory();
    CalciteCatalogReader catalog = catalog(input, types);
    Validator validator = new Validator(catalog, types, parameters);
    try {
      SqlNode validated = validator.validate(Dialect.parse(sql));
      return new SqlToRelConverter(
              null, validator, catalog, cluster(types), new Convertlets(), conversion())
          .convertQuery(validated, false, true);
    } catch (CalciteContextException e) {
      throw invalid(e, input);
    } catch (StackOverflowError _) {
      throw Dialect.tooDeep();
    } catch (RuntimeException | AssertionError e) {
      // Calcite reports much that it cannot convert with bare exceptions.
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof BadDataException fault) {
          throw fault;
        }
      }
      throw new BadDataException(
          "unsupported-query", "the query cannot be planned (" + e + "); write it another way", e);
    }
  }

  private static CalciteCatalogReader catalog(Schema input, RelDataTypeFactory types) {
    CalciteSchema root = CalciteSchema.createRootSchema(false, false);
    root.add(
        TABLE,
        new AbstractTable() {
          @Override
          public RelDataType getRowType(RelDataTypeFactory factory) {
            return SqlTypes.rowOf(input, StructKind.FULLY_QUALIFIED, factory);
          }
        });
    root.add("SIGNED", RelDataTypeImpl.proto(SqlTypeName.BIGINT, true));

    Properties settings = new Properties();
    settings.setProperty(CalciteConnectionProperty.CASE_SENSITIVE.camelName(), "false");
    return new CalciteCatalogReader(
        root, List.of(), types, new CalciteConnectionConfigImpl(settings));
  }

  private static RelOptCluster cluster(RelDataTypeFactory types) {
    HepPlanner planner = new HepPlanner(HepProgram.builder().build());
    planner.setExecutor((_, constants, reduced) -> reduced.addAll(constants));
    RelOptCluster cluster = RelOptCluster.create(planner, new RexBuilder(types));
    cluster.setMetadataQuerySupplier(NoMetadata::new);
    return cluster;
  }

  private static SqlToRelConverter.Config conversion() {
    return SqlToRelConverter.config()
        .withExpand(false)
        .withDecorrelationEnabled(false)
        .withInSubQueryThreshold(Integer.MAX_VALUE)
        .withRemoveSortInSubQuery(false)
        .withRelBuilderConfigTransform(
            builder ->
                builder
                    .withSimplify(false)
                    .withSimplifyValues(false)
                    .withBloat(-1)
                    .withPushJoinCondition(false)
                    .withConvertCorrelateToJoin(false)
                    .withPruneInputOfAggregate(false));
  }

  private static BadDataException invalid(CalciteContextException e, Schema input) {
    String problem =
        String.valueOf(requireNonNull(e.getCause()).getMessage()).replaceAll("\\s+", " ");
    Matcher unknown = UNKNOWN_COLUMN.matcher(problem);
    String advice =
        unknown.matches()
            ? Suggestions.advice(unknown.group(1), input.fieldNames())
            : problem.startsWith("Object '") ? "the input is called " + TABLE : "correct the query";
    return Dialect.invalid(
        Dialect.at(new SqlParserPos(e.getPosLine(), e.getPosColumn())) + problem + "; " + advice);
  }
}
