package dev.runnel.processors.query;

import dev.runnel.api.spec.Family;
import dev.runnel.api.spec.Spec;
import java.util.List;

/** Steps that run SQL over records. */
public final class QueryFamily implements Family {
  @Override
  public List<Spec> specs() {
    return List.of(QueryRecord.SPEC);
  }
}
