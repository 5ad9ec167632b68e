package dev.runnel.records.sql;

import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.sql.calcite.Planner;
import dev.runnel.records.sql.relation.Relation;
import dev.runnel.records.sql.relation.RelationCompiler;
import dev.runnel.records.sql.scalar.Casts;
import dev.runnel.records.sql.scalar.SqlTypes;
import java.util.List;
import org.apache.calcite.rel.RelRoot;

/** A query compiled for one schema of input. Safe to share between threads. */
record Plan(Schema schema, Relation relation) {
  static Plan compile(String sql, Schema input, List<DataType> parameters, Casts casts) {
    RelRoot root = Planner.plan(sql, input, parameters);
    Relation relation = new RelationCompiler(input, parameters, casts).compile(root);
    return new Plan(
        SqlTypes.schemaOf(root.validatedRowType.getFieldNames(), relation.types()), relation);
  }
}
