package dev.runnel.processors.update;

import dev.runnel.api.spec.Family;
import dev.runnel.api.spec.Spec;
import java.util.List;

/** Steps that change records. */
public final class UpdateFamily implements Family {
  @Override
  public List<Spec> specs() {
    return List.of(UpdateRecord.SPEC);
  }
}
