package dev.runnel.engine.flow;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A flow file as it was written, before any name in it is looked up. */
public record FlowDefinition(
    String name,
    ZoneId zone,
    Optional<Scalar> input,
    Map<String, Parameter> parameters,
    Set<String> secrets,
    Map<String, Component> services,
    Map<String, StepDefinition> steps) {

  /** A parameter's default: text, or a folder whose address on a loopback server is the value. */
  public record Parameter(Scalar value, boolean served) {}

  /** One line under {@code properties}. */
  public record Entry(Scalar key, Scalar value) {}

  /** What steps and services have in common. The type is empty if it was left out. */
  public record Component(Scalar name, Optional<Scalar> type, List<Entry> properties) {}

  /** Targets of one relationship, which is the main one if none is named. */
  public record Connection(Optional<Scalar> relationship, List<Scalar> targets) {}

  /** An entry under {@code steps}. */
  public record StepDefinition(
      Component component,
      List<Connection> to,
      Optional<Scalar> schedule,
      Optional<Scalar> concurrency,
      boolean rawSql) {}
}
