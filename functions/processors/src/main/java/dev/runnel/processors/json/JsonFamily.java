package dev.runnel.processors.json;

import dev.runnel.api.spec.Family;
import dev.runnel.api.spec.Spec;
import java.util.List;

/** Steps that work on JSON documents. */
public final class JsonFamily implements Family {
  @Override
  public List<Spec> specs() {
    return List.of(EvaluateJsonPath.SPEC, SplitJson.SPEC);
  }
}
