package dev.runnel.engine.run;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Log;
import dev.runnel.api.Secrets;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.engine.Causes;
import dev.runnel.engine.plan.Plan;
import dev.runnel.engine.store.DeadLetters;
import dev.runnel.engine.store.StepState;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What all the steps of a running flow share: its ends, its limits and how it is going. */
final class Run {
  private static final int MOST_LETTERS_LOGGED = 100;

  private final Plan plan;
  private final Limits limits;
  private final boolean endsByItself;
  private final Budget budget;
  private final DeadLetters letters;
  private final Node letterBox;

  private final AtomicLong deadLettered = new AtomicLong();
  private final LongAdder dropped = new LongAdder();
  private final AtomicReference<@Nullable String> haltedBy = new AtomicReference<>();
  private volatile boolean sourceFailed;

  Run(Plan plan, Limits limits, boolean endsByItself) {
    this.plan = plan;
    this.limits = limits;
    this.endsByItself = endsByItself;
    this.budget = new Budget(limits);
    this.letters = new DeadLetters(plan.name(), plan.stateFolder());
    // As a step, the store gets batching and back-off, and a full disk becomes back pressure.
    this.letterBox =
        new Node(
            new Plan.PlannedStep(
                "dead-letters",
                ProcessorSpec.named("DeadLetters").buildBatching(_ -> letters),
                letters,
                new StepState(),
                Map.of(),
                Optional.empty(),
                Optional.empty(),
                false,
                false),
            this);
  }

  Limits limits() {
    return limits;
  }

  Budget budget() {
    return budget;
  }

  Node letterBox() {
    return letterBox;
  }

  boolean endsByItself() {
    return endsByItself;
  }

  Log log(String name) {
    return plan.logs().of(name);
  }

  Secrets secrets() {
    return plan.logs().secrets();
  }

  /** Sends an arrival to its first step, and gives up the hold that a new ticket comes with. */
  void enter(Ticket ticket, Node first, FlowFile flowFile) {
    try {
      first.accept(new Work(ticket, flowFile, null));
    } catch (RuntimeException | OutOfMemoryError fault) {
      ticket.abandon("the flow has stopped");
      crashed(fault);
    }
    ticket.release();
    budget.busy(-1);
  }

  void output(Work work) {
    try {
      work.ticket.caller().output(work.flowFile);
    } catch (IOException e) {
      String reason = "cannot write the output: " + Causes.describe(e);
      work.ticket.abandon(reason);
      if (!work.ticket.caller().isWaiting()) {
        halt(reason);
      }
    }
  }

  void dropped() {
    dropped.increment();
  }

  void deadLetter(Ticket ticket, FlowFile failed) {
    if (ticket.caller().isLine() && isEmptyInput(failed)) {
      return;
    }
    Optional<String> origin = ticket.caller().origin();
    FlowFile letter = origin.map(from -> failed.withAttribute("error.input", from)).orElse(failed);
    if (deadLettered.incrementAndGet() <= MOST_LETTERS_LOGGED || !endsByItself) {
      String name = origin.orElse(letter.attribute(Attributes.FILENAME));
      log(String.valueOf(letter.attribute("error.step")))
          .warn(
              name
                  + ": "
                  + letter.attribute("error.message")
                  + " ["
                  + letter.attribute("error.code")
                  + "]");
    }
    ticket.deadLettered(letter);
    letterBox.accept(new Work(ticket, letter, null));
  }

  /**
   * A destination has been down for as long as the run will wait, if it is one that ends by itself.
   */
  void unavailable(String step, String cause) {
    if (endsByItself) {
      halt(
          "step \""
              + step
              + "\" has been failing for "
              + limits.patience().toSeconds()
              + " s: "
              + cause);
    }
  }

  private boolean isEmptyInput(FlowFile failed) {
    return plan.input().equals(Optional.ofNullable(failed.attribute("error.step")))
        && "0".equals(failed.attribute("fileSize"));
  }

  void sourceFailed() {
    sourceFailed = true;
  }

  /** Ends the run without finishing its work. */
  void halt(String reason) {
    haltedBy.compareAndSet(null, reason);
    budget.close();
  }

  boolean isHalted() {
    return haltedBy.get() != null;
  }

  void startThread(String name, Runnable task) {
    Thread.ofPlatform()
        .daemon()
        .name(name)
        .uncaughtExceptionHandler((_, fault) -> crashed(fault))
        .start(task);
  }

  private void crashed(Throwable fault) {
    halt(
        fault instanceof OutOfMemoryError
            ? "out of memory; raise the heap, as in RUNNEL_OPTS=-Xmx2g"
            : "this is a bug in Runnel; please report it:\n" + Causes.stackTrace(fault));
  }

  /** Logs how the run ended, and says so. */
  Ending summarize() {
    Log log = log(plan.name());
    if (dropped.sum() > 0) {
      log.info(flowFiles(dropped.sum()) + " dropped");
    }
    if (deadLettered.get() > 0) {
      log.warn(flowFiles(deadLettered.get()) + " dead-lettered in " + letters.path());
    }
    String reason = haltedBy.get();
    if (reason != null) {
      log.error(
          "stopped: "
              + reason
              + "\nNothing unfinished was acknowledged, so its source still holds it.");
      return Ending.UNFINISHED;
    }
    return sourceFailed
        ? Ending.SOURCE_FAILED
        : deadLettered.get() > 0 ? Ending.DEAD_LETTERS : Ending.DONE;
  }

  private static String flowFiles(long count) {
    return count + (count == 1 ? " FlowFile was" : " FlowFiles were");
  }
}
