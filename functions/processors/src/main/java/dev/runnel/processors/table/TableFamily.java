package dev.runnel.processors.table;

import dev.runnel.api.spec.Family;
import dev.runnel.api.spec.Spec;
import java.util.List;

/** Steps that move records into and out of database tables. */
public final class TableFamily implements Family {
  @Override
  public List<Spec> specs() {
    return List.of(
        PutDatabaseRecord.SPEC,
        PutRecord.SPEC,
        DatabaseRecordSink.SPEC,
        ExecuteSQL.SPEC,
        ExecuteSQL.RECORD_SPEC,
        QueryDatabaseTable.SPEC,
        QueryDatabaseTable.RECORD_SPEC,
        GenerateTableFetch.SPEC,
        ConvertJSONToSQL.SPEC);
  }
}
