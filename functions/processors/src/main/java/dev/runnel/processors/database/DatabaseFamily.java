package dev.runnel.processors.database;

import dev.runnel.api.spec.Family;
import dev.runnel.api.spec.Spec;
import java.util.List;

/** The connection pool, and steps that run statements. */
public final class DatabaseFamily implements Family {
  @Override
  public List<Spec> specs() {
    return List.of(DBCPConnectionPool.SPEC, PutSQL.SPEC);
  }
}
