package dev.runnel.engine.run;

import static java.util.Objects.requireNonNull;

import dev.runnel.api.FlowFile;
import dev.runnel.api.Relationship;
import dev.runnel.api.RetryException;
import dev.runnel.api.UnavailableException;
import dev.runnel.engine.Causes;
import dev.runnel.records.BadDataException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Decides what becomes of work that a step threw on. */
final class Retries {
  private static final Duration LONGEST_REQUESTED_WAIT = Duration.ofHours(1);

  private final Node node;
  private final Inbox inbox;
  private final Run run;
  private final Health health = new Health();

  Retries(Node node, Inbox inbox, Run run) {
    this.node = node;
    this.inbox = inbox;
    this.run = run;
  }

  void passed(Work work) {
    if (health.passed(work)) {
      node.log().info("working again");
    }
  }

  void handle(List<Work> works, Throwable fault) {
    switch (fault) {
      case BadDataException bad -> fail(works, bad);
      case UncheckedIOException wrapped -> handle(works, requireNonNull(wrapped.getCause()));
      case RetryException retry when node.router().divertsRetries() ->
          works.forEach(work -> divert(work, retry));
      case UnavailableException outage -> pause(works, outage);
      case RetryException retry -> works.forEach(work -> setAside(work, retry));
      case IOException other -> handle(works, new RetryException(Causes.describe(other), other));
      default -> {
        node.log().error("this is a bug in Runnel; please report it:\n" + Causes.stackTrace(fault));
        fail(
            works,
            new BadDataException(
                "internal-error", fault + "; this is a bug in Runnel, please report it"));
      }
    }
  }

  private void fail(List<Work> works, BadDataException fault) {
    works.forEach(work -> node.router().fail(work, work.flowFile, fault));
    health.relieved();
  }

  private void divert(Work work, RetryException retry) {
    Relationship relationship = node.planned().spec().first(Relationship.Kind.RETRY).orElseThrow();
    node.router()
        .reject(
            work,
            relationship,
            described(work, retry),
            new BadDataException("unavailable", Causes.describe(retry)));
  }

  private void pause(List<Work> works, UnavailableException outage) {
    Duration pause = announce(health.down(Causes.describe(outage)), outage);
    inbox.pause(pause);
    works.forEach(node::hold);
    inbox.putBack(works);
  }

  private void setAside(Work work, RetryException retry) {
    int newcomersFailing = health.turnedAway(work, Causes.describe(retry));
    if (health.blames(work)) {
      node.router()
          .fail(
              work,
              described(work, retry),
              new BadDataException(
                  "keeps-failing",
                  Causes.describe(retry)
                      + "; it failed "
                      + work.failures
                      + " times while other FlowFiles passed"));
      health.relieved();
      return;
    }
    if (newcomersFailing > 0) {
      inbox.pause(run.limits().pauseAfter(newcomersFailing));
    }
    Duration delay = announce(work.failures, retry);
    inbox.setAside(node.hold(work), delay);
  }

  /** Logs a failure, and returns how long to wait after it. */
  Duration announce(int failures, Exception fault) {
    Duration requested = fault instanceof RetryException retry ? retry.delay() : Duration.ZERO;
    Duration delay =
        Collections.max(
            List.of(
                run.limits().pauseAfter(failures),
                Collections.min(List.of(requested, LONGEST_REQUESTED_WAIT))));
    node.log()
        .warn(Causes.describe(fault) + " (trying again in " + delay.toMillis() / 1000.0 + " s)");
    return delay;
  }

  private static FlowFile described(Work work, RetryException retry) {
    return work.flowFile.withAttributes(
        work.flowFile.attributes().toBuilder().putAll(retry.attributes()).build());
  }

  /** What the step is stuck on, if it has work and has done nothing but fail for so long. */
  Optional<String> stuckFor(Duration time) {
    // An attempt that is under way may be a long one that succeeds.
    boolean failing = inbox.isBeingWorked() ? health.failuresSpan(time) : health.hasFailedFor(time);
    return failing && !inbox.isEmpty() ? Optional.of(health.cause()) : Optional.empty();
  }

  /** Turns away the callers that have waited long enough on failures here. */
  void releaseWaitingCallers() {
    Duration patience = run.limits().callerPatience();
    boolean stuck = health.hasFailedFor(patience) && inbox.isPaused();
    if (stuck || health.hasEverFailed()) {
      List<Work> given =
          inbox.remove(
              work ->
                  work.ticket.caller().isWaiting()
                      && (stuck
                          || (work.failures > 0 && Waits.hasPassed(patience, work.firstFailedAt))));
      given.forEach(
          work ->
              work.ticket.abandon(
                  "step \"" + node.planned().name() + "\" cannot reach its destination"));
      node.release(given);
    }
  }
}
