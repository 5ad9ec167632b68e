package dev.runnel.processors.attribute;

import dev.runnel.api.spec.Family;
import dev.runnel.api.spec.Spec;
import java.util.List;

/** Steps that make, change, route on and log attributes. */
public final class AttributeFamily implements Family {
  @Override
  public List<Spec> specs() {
    return List.of(
        GenerateFlowFile.SPEC,
        UpdateAttribute.SPEC,
        RouteOnAttribute.SPEC,
        AttributesToJSON.SPEC,
        LogAttribute.SPEC,
        LogMessage.SPEC);
  }
}
