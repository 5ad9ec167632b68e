package dev.runnel.engine.run;

import dev.runnel.api.FlowFile;
import dev.runnel.api.Source;
import dev.runnel.api.content.Content;
import dev.runnel.engine.Causes;
import dev.runnel.engine.plan.Schedule;
import dev.runnel.records.BadDataException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;

/** Fires one scheduled step, on a thread of its own. */
final class Trigger implements Source.Intake {
  private static final Duration IDLE_PAUSE = Duration.ofMillis(10);

  // The wall clock can jump, as when a laptop wakes.
  private static final Duration LONGEST_SLEEP = Duration.ofSeconds(1);

  private final Node node;
  private final Run run;
  private final Caller caller;
  private boolean stopped;
  private boolean admitted;

  Trigger(Node node, Run run, Caller caller) {
    this.node = node;
    this.run = run;
    this.caller = caller;
  }

  void fireOnSchedule() {
    Schedule schedule = node.planned().schedule().orElseThrow();
    for (Instant next = schedule.first(Instant.now());
        sleepUntil(next);
        next = schedule.next(Instant.now())) {
      admitted = false;
      fire();
      if (!admitted) {
        sleepUntil(Instant.now().plus(IDLE_PAUSE));
      }
    }
  }

  /** Fires once: a source until it has caught up, any other step with one empty FlowFile. */
  void fire() {
    if (node.planned().step() instanceof Source source) {
      pollUntilCaughtUp(source);
    } else if (!node.hasBacklog() && run.budget().take(0)) {
      admitted = true;
      run.enter(new Ticket(caller, run.budget(), 0), node, FlowFile.of(Content.empty()));
    }
  }

  private void pollUntilCaughtUp(Source source) {
    int failures = 0;
    long failingSince = 0;
    for (boolean more = true; more && sleepUntil(Instant.MIN); ) {
      try {
        more = source.poll(this);
        failures = 0;
      } catch (Stopping _) {
        return;
      } catch (BadDataException fault) {
        node.log().error(fault.getMessage());
        run.sourceFailed();
        return;
      } catch (IOException | UncheckedIOException fault) {
        failingSince = failures++ == 0 ? System.nanoTime() : failingSince;
        if (Waits.hasPassed(run.limits().patience(), failingSince)) {
          run.unavailable(node.planned().name(), Causes.describe(fault));
        }
        sleepUntil(Instant.now().plus(node.retries().announce(failures, fault)));
      }
    }
  }

  @Override
  public void admit(Source.Arrival arrival) throws IOException {
    if (!run.budget().take(0)) {
      throw new Stopping();
    }
    admitted = true;
    Ticket ticket = new Ticket(caller, run.budget(), 0);
    Delivery delivery = new Delivery(node, new Work(ticket, FlowFile.of(Content.empty()), null));

    try {
      arrival.sendTo(delivery);
      delivery.commit();
    } catch (IOException | RuntimeException | Error e) {
      delivery.rollBack();
      throw e;
    } finally {
      ticket.release();
      run.budget().busy(-1);
    }
  }

  synchronized void stop() {
    stopped = true;
    notifyAll();
  }

  /** False if the flow is stopping. */
  private synchronized boolean sleepUntil(Instant time) {
    for (Instant now = Instant.now(); !stopped && now.isBefore(time); now = Instant.now()) {
      Waits.on(
          this,
          time.isBefore(now.plus(LONGEST_SLEEP)) ? Duration.between(now, time) : LONGEST_SLEEP);
    }
    return !stopped;
  }

  private static final class Stopping extends InterruptedIOException {
    private static final long serialVersionUID = 1;
  }
}
