package dev.runnel.engine.plan;

import dev.runnel.api.Relationship;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.engine.flow.FlowDefinition.StepDefinition;
import dev.runnel.engine.flow.Location;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A step that is configured and wired, but not built yet. */
record Vertex(
    StepDefinition definition,
    ProcessorSpec spec,
    Config config,
    ComponentHost host,
    Map<Relationship, List<String>> targets) {
  String name() {
    return host.name();
  }

  Location location() {
    return definition.component().name().location();
  }

  boolean runsSql() {
    return spec.statement().filter(property -> !config.isSet(property)).isPresent();
  }

  List<String> targetsOf(Predicate<Relationship> relationships) {
    return targets.entrySet().stream()
        .filter(way -> relationships.test(way.getKey()))
        .flatMap(way -> way.getValue().stream())
        .toList();
  }
}
