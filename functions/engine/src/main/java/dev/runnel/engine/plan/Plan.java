package dev.runnel.engine.plan;

import dev.runnel.api.Relationship;
import dev.runnel.api.Step;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.engine.Logs;
import dev.runnel.engine.flow.FlowDefinition;
import dev.runnel.engine.flow.Scalar;
import dev.runnel.engine.store.StepState;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A checked flow, with its steps built and ready to run. Closing it closes them. */
public final class Plan implements AutoCloseable {
  /** The target that hands data back to the caller. */
  public static final String OUTPUT = "output";

  /** The target that discards data on purpose. */
  public static final String DROP = "drop";

  /** An edge to a step, {@link #OUTPUT} or {@link #DROP}. Every cycle has one that leads back. */
  public record Edge(String target, boolean leadsBack) {}

  /**
   * One step.
   *
   * @param edges for each of its relationships, connected or not
   * @param schedule present if data starts here
   * @param runsSql whether it runs its input's content as SQL
   * @param leadsToSql whether its input's content can reach such a step
   */
  public record PlannedStep(
      String name,
      ProcessorSpec spec,
      Step step,
      StepState state,
      Map<Relationship, List<Edge>> edges,
      Optional<Schedule> schedule,
      Optional<Integer> concurrency,
      boolean runsSql,
      boolean leadsToSql) {}

  private final FlowDefinition flow;
  private final PlanRequest request;
  private final List<PlannedStep> steps;
  private final Resources resources;

  Plan(FlowDefinition flow, PlanRequest request, List<PlannedStep> steps, Resources resources) {
    this.flow = flow;
    this.request = request;
    this.steps = steps;
    this.resources = resources;
  }

  public String name() {
    return flow.name();
  }

  /** The step where a caller's data enters. */
  public Optional<String> input() {
    return flow.input().map(Scalar::text);
  }

  public List<PlannedStep> steps() {
    return steps;
  }

  public boolean hasSources() {
    return steps.stream().anyMatch(step -> step.schedule().isPresent());
  }

  /** Whether no step waits for anything outside the process. */
  public boolean onlyComputes() {
    return steps.stream()
        .noneMatch(
            step -> step.spec().is(ProcessorSpec.Trait.EXTERNAL) || step.concurrency().isPresent());
  }

  public Path stateFolder() {
    return request.stateFolderFor(name());
  }

  public Logs logs() {
    return request.logs();
  }

  @Override
  public void close() {
    resources.close(logs().of(name()));
  }
}
