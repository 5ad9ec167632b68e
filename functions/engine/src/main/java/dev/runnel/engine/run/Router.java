package dev.runnel.engine.run;

import dev.runnel.api.FlowFile;
import dev.runnel.api.Relationship;
import dev.runnel.api.Relationship.Kind;
import dev.runnel.api.Source;
import dev.runnel.api.content.SqlContent;
import dev.runnel.api.record.RecordContent;
import dev.runnel.api.spec.ProcessorSpec.Trait;
import dev.runnel.engine.plan.Plan;
import dev.runnel.records.BadDataException;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes what one step sends to where the flow says that it goes. */
final class Router {
  /** Somewhere that work can go. It never throws: what goes wrong there is handled there. */
  @FunctionalInterface
  private interface Target {
    void accept(Work work);
  }

  /** A way to hand on records without writing them first. False if they must be sent as usual. */
  @FunctionalInterface
  private interface Shortcut {
    boolean take(Work work, RecordContent records);
  }

  private record Route(List<Target> targets, @Nullable Shortcut shortcut) {}

  private final Plan.PlannedStep step;
  private final Run run;
  private final Map<String, Route> routes = new HashMap<>();
  private final boolean onlyLooks;

  Router(Plan.PlannedStep step, Run run) {
    this.step = step;
    this.run = run;
    this.onlyLooks = step.spec().is(Trait.KEEPS_CONTENT) && !step.spec().is(Trait.EXTERNAL);
  }

  void connect(Function<String, Node> nodes) {
    step.edges()
        .forEach(
            (relationship, edges) ->
                routes.put(
                    relationship.name(),
                    new Route(
                        edges.stream().map(edge -> target(edge, nodes)).toList(),
                        edges.size() == 1 ? shortcut(edges.getFirst(), nodes) : null)));
  }

  private static @Nullable Shortcut shortcut(Plan.Edge edge, Function<String, Node> nodes) {
    if (edge.target().equals(Plan.OUTPUT)) {
      return (work, records) -> work.ticket.caller().tryOutput(records::streamTo);
    }
    if (edge.target().equals(Plan.DROP) || edge.leadsBack()) {
      return null;
    }
    Node next = nodes.apply(edge.target());
    return takesUnwrittenRecords(next.planned()) ? (work, _) -> next.tryUnwritten(work) : null;
  }

  /** Not if it passes its input on, since records that are worked out twice could differ. */
  private static boolean takesUnwrittenRecords(Plan.PlannedStep next) {
    return next.spec().is(Trait.STREAMS_RECORDS)
        && next.edges().entrySet().stream()
            .filter(
                way -> way.getKey().kind() == Kind.ORDINARY && next.spec().forwards(way.getKey()))
            .allMatch(way -> way.getValue().isEmpty());
  }

  private Target target(Plan.Edge edge, Function<String, Node> nodes) {
    return switch (edge.target()) {
      case Plan.OUTPUT -> run::output;
      case Plan.DROP -> _ -> run.dropped();
      default -> {
        Node node = nodes.apply(edge.target());
        yield edge.leadsBack() ? work -> goBack(node, work) : node::accept;
      }
    };
  }

  /** A loop that a failure takes is a retry: it backs off, and does not go round for ever. */
  private void goBack(Node node, Work work) {
    Setback setback = work.setback;
    if (setback == null) {
      node.acceptLater(
          work,
          node.planned().name().equals(step.name()) ? run.limits().firstPause() : Duration.ZERO);
      return;
    }
    if (Waits.hasPassed(run.limits().patience(), setback.since())) {
      if (setback.kind() == Kind.FAILURE) {
        deadLetter(work.ticket, setback);
        return;
      }
      run.unavailable(setback.step(), String.valueOf(setback.letter().attribute("error.message")));
    }
    node.acceptLater(work, run.limits().pauseAfter(setback.laps()));
  }

  /**
   * Whether the flow handles retries itself. Leading them straight back is the same as leaving it
   * to us.
   */
  boolean divertsRetries() {
    return step.spec()
        .first(Kind.RETRY)
        .map(step.edges()::get)
        .filter(edges -> edges.stream().anyMatch(edge -> !edge.target().equals(step.name())))
        .isPresent();
  }

  void send(Work parent, Relationship relationship, FlowFile flowFile) throws IOException {
    Route route = route(relationship);
    Setback setback = parent.setback == null || settles(parent.setback) ? null : parent.setback;
    if (route.targets().isEmpty() && setback != null && onlyLooks) {
      deadLetter(parent.ticket, setback);
    }
    if (route.targets().isEmpty() && hasInputsContent(parent, flowFile)) {
      return;
    }
    if (route.shortcut() != null
        && flowFile.content() instanceof RecordContent records
        && !records.isWritten()
        && route.shortcut().take(new Work(parent.ticket, flowFile, setback), records)) {
      records.release();
      return;
    }
    deliver(parent, route, written(flowFile), setback);
  }

  private boolean settles(Setback setback) {
    return step.spec().is(Trait.EXTERNAL) || setback.step().equals(step.name());
  }

  /** Writes any unwritten records, so that a fault in them is thrown to the step that made them. */
  static FlowFile written(FlowFile flowFile) throws IOException {
    return flowFile.content() instanceof RecordContent records
        ? flowFile.withContent(records.target())
        : flowFile;
  }

  void fail(Work work, FlowFile flowFile, BadDataException fault) {
    reject(work, step.spec().first(Kind.FAILURE).orElseThrow(), flowFile, fault);
  }

  /** Sends a FlowFile to a failure relationship, or to a retry relationship that is connected. */
  void reject(Work parent, Relationship relationship, FlowFile flowFile, BadDataException fault) {
    FlowFile failed = flowFile.failedAt(step.name(), fault, run.secrets());
    // A letter is replayed as it is stored, so it must not hold values as SQL text.
    FlowFile letter =
        step.leadsToSql() && failed.content() instanceof SqlContent sql ? sql.bind(failed) : failed;
    Setback setback = Setback.after(parent.setback, step.name(), relationship.kind(), letter);
    Route route = route(relationship);
    deliver(parent, route, failed, setback);
    if (route.targets().isEmpty()) {
      deadLetter(parent.ticket, setback);
    }
  }

  private void deadLetter(Ticket ticket, Setback setback) {
    if (!setback.stored().getAndSet(true)) {
      run.deadLetter(ticket, setback.letter());
    }
  }

  private void deliver(Work parent, Route route, FlowFile flowFile, @Nullable Setback setback) {
    if (!hasInputsContent(parent, flowFile)) {
      parent.ticket.own(flowFile.content());
    }
    if (step.step() instanceof Source) {
      parent.ticket.charge(Work.weigh(flowFile));
    }
    List<Target> targets = route.targets();
    for (int i = 0; i < targets.size(); i++) {
      targets
          .get(i)
          .accept(
              new Work(
                  parent.ticket, i == 0 ? flowFile : flowFile.child(flowFile.content()), setback));
    }
  }

  @SuppressWarnings("ReferenceEquality") // Content has no other kind of equality.
  private static boolean hasInputsContent(Work parent, FlowFile flowFile) {
    return flowFile.content() == parent.flowFile.content();
  }

  private Route route(Relationship relationship) {
    Route route = routes.get(relationship.name());
    if (route == null) {
      throw new IllegalArgumentException(
          step.spec().name() + " does not declare the relationship " + relationship.name());
    }
    return route;
  }
}
