package dev.runnel.engine.plan;

import dev.runnel.api.Relationship;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.ProcessorSpec.Trait;
import dev.runnel.api.spec.ServiceSpec;
import dev.runnel.engine.Causes;
import dev.runnel.engine.flow.FlowDefinition;
import dev.runnel.engine.flow.FlowDefinition.Component;
import dev.runnel.engine.flow.FlowDefinition.StepDefinition;
import dev.runnel.engine.flow.FlowParser;
import dev.runnel.engine.flow.InvalidFlowException;
import dev.runnel.engine.flow.Problems;
import dev.runnel.engine.flow.Scalar;
import dev.runnel.records.Suggestions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns a flow file into a plan, or into a report of every mistake in it. */
public final class Planner {
  private static final int MOST_THREADS = 1000;

  private final FlowDefinition flow;
  private final Problems problems;
  private final Components components;
  private final Map<String, Vertex> vertices = new LinkedHashMap<>();

  private Planner(FlowDefinition flow, Problems problems, Components components) {
    this.flow = flow;
    this.problems = problems;
    this.components = components;
  }

  /**
   * Plans the flow. When it is only being checked, steps that lack a parameter's value are left
   * out.
   *
   * @throws InvalidFlowException with the report
   */
  public static Plan plan(PlanRequest request) {
    String source = FlowParser.read(request.file());
    Problems problems = new Problems(request.file(), source, request.logs().secrets());
    String fallbackName =
        String.valueOf(request.file().getFileName()).replaceFirst("\\.ya?ml$", "");
    FlowDefinition flow = new FlowParser(problems).parse(source, fallbackName);
    Resources resources = new Resources();
    try {
      Components components = new Components(flow, request, problems, resources);
      List<Plan.PlannedStep> steps = new Planner(flow, problems, components).steps();
      if (!problems.isEmpty()) {
        throw problems.report();
      }
      components.parameters().refuseUnknownNames();
      return new Plan(flow, request, steps, resources);
    } catch (RuntimeException e) {
      resources.close(request.logs().of(flow.name()));
      throw e;
    }
  }

  private List<Plan.PlannedStep> steps() {
    Wiring wiring = new Wiring(flow, problems);
    for (StepDefinition step : flow.steps().values()) {
      wiring.checkTargets(step);
      components
          .spec(step.component(), ProcessorSpec.class)
          .ifPresent(spec -> configure(step, spec, wiring));
    }
    components.buildRemainingServices();
    Graph graph = new Graph(vertices, starts());
    List<Plan.PlannedStep> steps = new ArrayList<>();
    for (Vertex vertex : vertices.values()) {
      build(vertex, graph).ifPresent(steps::add);
    }
    return steps;
  }

  private void configure(StepDefinition step, ProcessorSpec spec, Wiring wiring) {
    Component component = step.component();
    ComponentHost host = components.host(component);
    Config config = components.configure(component, spec, host);
    Map<Relationship, List<String>> targets =
        components
            .attempt(component, spec, () -> spec.relationships(config))
            .map(relationships -> wiring.resolve(step, relationships))
            .orElseGet(() -> Wiring.guess(step));
    vertices.put(host.name(), new Vertex(step, spec, config, host, targets));
  }

  /** The steps where data enters. */
  private List<String> starts() {
    List<String> starts = new ArrayList<>();
    flow.input()
        .ifPresent(
            input -> {
              starts.add(input.text());
              if (!flow.steps().containsKey(input.text())) {
                problems.add(
                    input.location(),
                    "unknown-step",
                    "there is no step \""
                        + input.text()
                        + "\"; "
                        + Suggestions.advice(input.text(), flow.steps().keySet()));
              }
            });
    vertices.values().stream().filter(this::isScheduled).map(Vertex::name).forEach(starts::add);
    if (starts.isEmpty() && !vertices.isEmpty() && vertices.size() == flow.steps().size()) {
      Vertex first = vertices.values().iterator().next();
      problems.add(
          first.location(),
          "no-start",
          "no data can enter the flow; add \"input: "
              + first.name()
              + "\" at the top level, or a source with a schedule");
    }
    return starts;
  }

  /** The mentions of the step as a target of another step, or as the input. */
  private List<Scalar> feeders(Vertex vertex) {
    Stream<Scalar> targets =
        flow.steps().values().stream()
            .filter(step -> vertex.spec().is(Trait.SOURCE) || !step.equals(vertex.definition()))
            .flatMap(step -> step.to().stream())
            .flatMap(connection -> connection.targets().stream());
    return Stream.concat(flow.input().stream(), targets)
        .filter(target -> target.text().equals(vertex.name()))
        .toList();
  }

  private boolean isScheduled(Vertex vertex) {
    return vertex.spec().is(Trait.SOURCE)
        || vertex.definition().schedule().isPresent()
        || (vertex.spec().is(Trait.SCHEDULABLE) && feeders(vertex).isEmpty());
  }

  private Optional<Plan.PlannedStep> build(Vertex vertex, Graph graph) {
    if (vertex.spec().is(Trait.SOURCE)) {
      feeders(vertex)
          .forEach(
              target ->
                  problems.add(
                      target.location(),
                      "source-as-target",
                      vertex.spec().name() + " is a source and takes no input; name a later step"));
    }
    List<Vertex> sqlSteps = graph.sqlStepsFedBy(vertex);
    vertex
        .host()
        .placeInGraph(
            !sqlSteps.isEmpty(),
            vertex.definition().rawSql()
                || (!sqlSteps.isEmpty()
                    && sqlSteps.stream().allMatch(step -> step.definition().rawSql())));
    refuseUnboundTemplates(vertex);
    Optional<Schedule> schedule = schedule(vertex);
    Optional<Integer> concurrency =
        vertex.definition().concurrency().flatMap(typed -> parse(typed, Planner::threads));
    return components
        .attempt(
            vertex.definition().component(),
            vertex.spec(),
            () -> vertex.spec().create(vertex.config()))
        .map(
            step ->
                new Plan.PlannedStep(
                    vertex.name(),
                    vertex.spec(),
                    step,
                    vertex.host().state(),
                    graph.edges(vertex),
                    schedule,
                    concurrency,
                    vertex.runsSql(),
                    !graph.sqlStepsFrom(List.of(vertex.name())).isEmpty()));
  }

  private void refuseUnboundTemplates(Vertex vertex) {
    if (!vertex.host().feedsSql() || vertex.host().allowsRawSql()) {
      return;
    }
    vertex.host().services().stream()
        .map(flow.services()::get)
        .filter(Objects::nonNull)
        .flatMap(service -> components.spec(service, ServiceSpec.class).stream())
        .filter(ServiceSpec::fillsTemplate)
        .forEach(
            template ->
                problems.add(
                    vertex.location(),
                    "unbound-sql",
                    template.name()
                        + " would write values into SQL as text, where one could change the statement; store the records with PutDatabaseRecord, or add \"raw-sql: true\" to the step"));
  }

  private Optional<Schedule> schedule(Vertex vertex) {
    Optional<Scalar> typed = vertex.definition().schedule();
    if (typed.isEmpty()) {
      return isScheduled(vertex)
          ? Optional.of(new Schedule.Every(vertex.spec().defaultPeriod()))
          : Optional.empty();
    }
    if (!vertex.spec().is(Trait.SOURCE) && !vertex.spec().is(Trait.SCHEDULABLE)) {
      problems.add(
          typed.get().location(),
          "not-schedulable",
          vertex.spec().name()
              + " runs when data reaches it; move the schedule to the step where data starts");
    }
    return parse(typed.get(), text -> Schedule.parse(text, flow.zone()));
  }

  private static int threads(String text) {
    if (!text.matches("[1-9]\\d{0,3}") || Integer.parseInt(text) > MOST_THREADS) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is not a number of threads; write one from 1 to " + MOST_THREADS);
    }
    return Integer.parseInt(text);
  }

  private <T> Optional<T> parse(Scalar typed, Function<String, T> parser) {
    try {
      return components.parameters().substitute(typed).map(parser);
    } catch (IllegalArgumentException e) {
      problems.add(typed.location(), "invalid-value", Causes.describe(e));
      return Optional.empty();
    }
  }
}
