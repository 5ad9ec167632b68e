package dev.runnel.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.runnel.api.Relationship;
import dev.runnel.engine.flow.FlowDefinition;
import dev.runnel.engine.flow.FlowDefinition.Connection;
import dev.runnel.engine.flow.FlowDefinition.StepDefinition;
import dev.runnel.engine.flow.Problems;
import dev.runnel.engine.flow.Scalar;
import dev.runnel.records.Suggestions;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Resolves a step's {@code to} into targets for each relationship. */
final class Wiring {
  private final Problems problems;
  private final Set<String> targetNames;

  Wiring(FlowDefinition flow, Problems problems) {
    this.problems = problems;
    this.targetNames = new LinkedHashSet<>(flow.steps().keySet());
    for (String reserved : List.of(Plan.OUTPUT, Plan.DROP)) {
      if (!targetNames.add(reserved)) {
        problems.add(
            requireNonNull(flow.steps().get(reserved)).component().name().location(),
            "reserved-name",
            "\"" + reserved + "\" is a built-in target; give the step another name");
      }
    }
  }

  void checkTargets(StepDefinition step) {
    for (Connection connection : step.to()) {
      for (Scalar target : connection.targets()) {
        if (!targetNames.contains(target.text())) {
          problems.add(
              target.location(),
              "unknown-step",
              "there is no step \""
                  + target.text()
                  + "\"; "
                  + Suggestions.advice(target.text(), targetNames));
        }
      }
    }
  }

  /**
   * The step's targets when its relationships cannot be known, so that its successors count as
   * reached.
   */
  static Map<Relationship, List<String>> guess(StepDefinition step) {
    return Map.of(
        Relationship.route(""),
        step.to().stream().flatMap(to -> to.targets().stream()).map(Scalar::text).toList());
  }

  Map<Relationship, List<String>> resolve(StepDefinition step, List<Relationship> relationships) {
    Map<Relationship, List<String>> targets = new LinkedHashMap<>();
    relationships.forEach(relationship -> targets.put(relationship, List.of()));
    boolean understood = true;
    for (Connection connection : step.to()) {
      Optional<Relationship> way =
          connection.relationship().isPresent()
              ? named(connection.relationship().get(), relationships)
              : main(connection, relationships);
      understood &= way.isPresent();
      way.ifPresent(
          found ->
              targets.merge(
                  found,
                  connection.targets().stream().map(Scalar::text).toList(),
                  (a, b) -> Stream.concat(a.stream(), b.stream()).toList()));
    }
    if (!understood) {
      return guess(step);
    }
    targets.replaceAll((_, names) -> names.stream().distinct().toList());
    targets.forEach(
        (way, names) -> {
          if (way.kind() == Relationship.Kind.ROUTE && names.isEmpty()) {
            problems.add(
                step.component().name().location(),
                "unconnected-route",
                "\""
                    + way.name()
                    + "\" leads nowhere; add it under \"to:\", with a step, output or drop");
          }
        });
    return targets;
  }

  private Optional<Relationship> named(Scalar name, List<Relationship> relationships) {
    Optional<Relationship> found =
        relationships.stream()
            .filter(way -> way.name().equals(name.text()))
            .findFirst()
            .or(
                () ->
                    relationships.stream()
                        .filter(
                            way ->
                                way.kind() != Relationship.Kind.ROUTE
                                    && way.name().equalsIgnoreCase(name.text()))
                        .findFirst());
    if (found.isEmpty()) {
      problems.add(
          name.location(),
          "unknown-relationship",
          "the step has no relationship \""
              + name.text()
              + "\"; "
              + Suggestions.advice(
                  name.text(), relationships.stream().map(Relationship::name).toList()));
    }
    return found;
  }

  private Optional<Relationship> main(Connection connection, List<Relationship> relationships) {
    List<String> routes =
        relationships.stream()
            .filter(way -> way.kind() == Relationship.Kind.ROUTE)
            .map(Relationship::name)
            .toList();
    if (routes.size() <= 1) {
      return Optional.of(relationships.getFirst());
    }
    Scalar target = connection.targets().getFirst();
    problems.add(
        target.location(),
        "ambiguous-route",
        "the step has several routes: "
            + String.join(", ", routes)
            + "; name each, as in \"to: {"
            + routes.getFirst()
            + ": "
            + target.text()
            + "}\"");
    return Optional.empty();
  }
}
