package dev.runnel.engine.run;

import static java.util.Objects.requireNonNull;

import dev.runnel.api.FlowFile;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.engine.Causes;
import dev.runnel.engine.flow.InvalidFlowException;
import dev.runnel.engine.plan.Plan;
import dev.runnel.engine.store.Checkpoints;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a plan in this process. Feed it or start its sources, then {@link #await} the end. */
public final class Engine {
  private static final Duration TICK = Duration.ofMillis(100);

  private final Plan plan;
  private final Run run;
  private final Checkpoints checkpoints;
  private final List<Node> nodes;
  private final @Nullable Node input;
  private final List<Trigger> triggers = new CopyOnWriteArrayList<>();
  private final AtomicInteger feeders = new AtomicInteger();
  private volatile @Nullable Long stoppedAt;
  private boolean ranToEnd;
  private boolean saveFailing;

  /**
   * Prepares to run.
   *
   * @param endsByItself whether the run ends with its input, and so gives up on a long outage
   * @throws InvalidFlowException if its state cannot be used
   */
  public Engine(Plan plan, Limits limits, boolean endsByItself) {
    this.plan = plan;
    this.run = new Run(plan, limits, endsByItself);
    this.checkpoints = new Checkpoints(plan.stateFolder());
    Map<String, Node> byName = new LinkedHashMap<>();
    for (Plan.PlannedStep step : plan.steps()) {
      byName.put(step.name(), new Node(step, run));
      if (step.spec().is(ProcessorSpec.Trait.STATEFUL)) {
        checkpoints.keep(step.name(), step.spec().name(), step.state());
      }
    }
    byName
        .values()
        .forEach(node -> node.router().connect(name -> requireNonNull(byName.get(name))));
    this.input = plan.input().map(byName::get).orElse(null);
    this.nodes = Stream.concat(byName.values().stream(), Stream.of(run.letterBox())).toList();
  }

  /** Starts the sources: on their schedules or, in a run that ends by itself, once. */
  public void startSources(Caller caller) {
    for (Node node : nodes) {
      if (node.planned().schedule().isPresent()) {
        Trigger trigger = new Trigger(node, run, caller);
        triggers.add(trigger);
        feed(node.planned().name(), run.endsByItself() ? trigger::fire : trigger::fireOnSchedule);
      }
    }
  }

  /**
   * Runs a feeder on a thread of its own. A run that ends by itself lasts as long as its feeders.
   */
  public void feed(String name, Runnable feeder) {
    feeders.incrementAndGet();
    run.startThread(
        name,
        () -> {
          feeder.run();
          feeders.decrementAndGet();
          run.budget().wake();
        });
  }

  /**
   * Sends a FlowFile to the flow's input, after waiting for room. False if the flow is stopping.
   */
  public boolean submit(FlowFile flowFile, Caller caller) {
    long weight = Work.weigh(flowFile);
    return run.budget().take(weight) && enter(flowFile, caller, weight);
  }

  /** Like {@link #submit}, but false at once if there is no room. */
  public boolean offer(FlowFile flowFile, Caller caller) {
    long weight = Work.weigh(flowFile);
    return run.budget().tryTake(weight) && enter(flowFile, caller, weight);
  }

  private boolean enter(FlowFile flowFile, Caller caller, long weight) {
    Ticket ticket = new Ticket(caller, run.budget(), weight);
    ticket.own(flowFile.content());
    run.enter(ticket, requireNonNull(input), flowFile);
    return true;
  }

  /** Takes no more data in, and lets the work in flight finish. */
  public void stop() {
    if (stoppedAt == null) {
      stoppedAt = System.nanoTime();
    }
    triggers.forEach(Trigger::stop);
    run.budget().close();
  }

  /** Ends the run at once, with its work unfinished. */
  public void halt(String reason) {
    run.halt(reason);
  }

  /**
   * Looks after the flow until it ends, running {@code everyTick} about ten times a second, and
   * last.
   */
  public Ending await(Runnable everyTick) {
    while (!run.isHalted() && !run.budget().isDrained()) {
      run.budget().awaitChange(TICK, this::isFed);
      if (isFed()) {
        run.budget().close();
      }
      tend();
      everyTick.run();
    }
    // The last work may have ended after the last tick.
    everyTick.run();
    if (stoppedAt != null && run.endsByItself() && !ranToEnd) {
      run.halt("it was asked to, before the end of its input");
    }
    triggers.forEach(Trigger::stop);
    nodes.forEach(Node::close);
    try {
      checkpoints.save();
    } catch (IOException e) {
      run.halt("cannot save a checkpoint: " + Causes.describe(e));
    }
    checkpoints.unlock();
    return run.summarize();
  }

  private boolean isFed() {
    ranToEnd |= run.endsByItself() && feeders.get() == 0 && stoppedAt == null;
    return ranToEnd;
  }

  private void tend() {
    Limits limits = run.limits();
    Long stopped = stoppedAt;
    boolean nothingCanCome = run.budget().isStalled();
    for (Node node : nodes) {
      String name = node.planned().name();
      node.expireGroups(nothingCanCome && stopped == null);
      node.retries().releaseWaitingCallers();
      node.retries().stuckFor(limits.patience()).ifPresent(cause -> run.unavailable(name, cause));
      if (stopped != null && Waits.hasPassed(limits.callerPatience(), stopped)) {
        node.retries()
            .stuckFor(Duration.ZERO)
            .ifPresent(cause -> run.halt("step \"" + name + "\" is failing: " + cause));
      }
    }
    if (stopped != null && !run.budget().isDrained()) {
      if (nothingCanCome) {
        run.halt("some groups of fragments were not complete yet");
      } else if (Waits.hasPassed(limits.drain(), stopped)) {
        run.halt("the work in flight did not finish within " + limits.drain().toSeconds() + " s");
      }
    }
    saveCheckpoints();
  }

  private void saveCheckpoints() {
    try {
      checkpoints.save();
      saveFailing = false;
    } catch (IOException e) {
      if (!saveFailing) {
        run.log(plan.name())
            .error(
                "cannot save a checkpoint, so a restart would repeat data: " + Causes.describe(e));
      }
      saveFailing = true;
    }
  }
}
