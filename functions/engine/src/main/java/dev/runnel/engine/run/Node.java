package dev.runnel.engine.run;

import dev.runnel.api.BatchProcessor;
import dev.runnel.api.Log;
import dev.runnel.api.Processor;
import dev.runnel.api.UnavailableException;
import dev.runnel.api.content.SqlContent;
import dev.runnel.engine.plan.Plan;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A running step. Work goes straight in on the sender's thread, and is queued only if the step
 * batches, has threads of its own, is reached by a cycle, or is backing off.
 */
final class Node {
  private final Plan.PlannedStep planned;
  private final Run run;
  private final Log log;
  private final Router router;
  private final Inbox inbox;
  private final Retries retries;
  private final Groups groups = new Groups();
  private final @Nullable Processor direct;
  private final AtomicBoolean started = new AtomicBoolean();

  Node(Plan.PlannedStep planned, Run run) {
    this.planned = planned;
    this.run = run;
    this.log = run.log(planned.name());
    this.router = new Router(planned, run);
    this.inbox = new Inbox(run.limits());
    this.retries = new Retries(this, inbox, run);
    this.direct =
        planned.concurrency().isEmpty() && planned.step() instanceof Processor processor
            ? processor
            : null;
  }

  Plan.PlannedStep planned() {
    return planned;
  }

  Router router() {
    return router;
  }

  Retries retries() {
    return retries;
  }

  Log log() {
    return log;
  }

  boolean hasBacklog() {
    return !inbox.isEmpty();
  }

  void accept(Work arriving) {
    Work work = bound(arriving);
    // Callers that each wait for their own answer have no order to keep.
    if (direct != null
        && (inbox.isClear() || (work.ticket.caller().isWaiting() && !inbox.isPaused()))) {
      process(direct, work);
    } else {
      inbox.add(hold(work), true);
    }
  }

  /** Takes work from an edge that leads back, without ever waiting. */
  void acceptLater(Work arriving, Duration delay) {
    Work work = hold(bound(arriving));
    if (delay.isZero()) {
      inbox.add(work, false);
    } else {
      inbox.setAside(work, delay);
    }
  }

  /**
   * Tries the step on records that were never written. Whatever goes wrong, the sender then writes
   * them and sends them as usual, so that each fault shows at the step that it belongs to.
   */
  boolean tryUnwritten(Work work) {
    if (direct == null || !inbox.isClear() || work.ticket.isAbandoned()) {
      return false;
    }
    Delivery delivery = new Delivery(this, work);
    try {
      direct.process(work.flowFile, delivery);
      passed(delivery);
      return true;
    } catch (IOException | RuntimeException _) {
      delivery.rollBack();
      return false;
    }
  }

  private Work bound(Work work) {
    return planned.runsSql() && work.flowFile.content() instanceof SqlContent sql
        ? work.with(sql.bind(work.flowFile))
        : work;
  }

  /** Keeps the work's ticket open, and the flow busy, until a worker has handled it. */
  Work hold(Work work) {
    if (!started.get() && !started.getAndSet(true)) {
      for (int i = 0; i < planned.concurrency().orElse(1); i++) {
        run.startThread(planned.name(), this::work);
      }
    }
    work.weight = Work.weigh(work.flowFile);
    work.ticket.hold();
    run.budget().busy(1);
    return work;
  }

  /** Undoes {@link #hold}. */
  void release(List<Work> works) {
    works.forEach(work -> work.ticket.release());
    run.budget().busy(-works.size());
  }

  private void work() {
    int most = planned.step() instanceof BatchProcessor batching ? batching.batchSize() : 1;
    for (List<Work> works = inbox.take(most); !works.isEmpty(); works = inbox.take(most)) {
      if (planned.step() instanceof BatchProcessor batching) {
        processInGroups(batching, works);
      } else {
        process((Processor) planned.step(), works.getFirst());
      }
      inbox.finished();
      release(works);
    }
  }

  private void process(Processor processor, Work work) {
    if (work.ticket.isAbandoned()) {
      return;
    }
    Delivery delivery = new Delivery(this, work);
    try {
      processor.process(work.flowFile, delivery);
    } catch (IOException | RuntimeException | StackOverflowError fault) {
      delivery.rollBack();
      retries.handle(List.of(work), fault);
      return;
    }
    passed(delivery);
  }

  private void processInGroups(BatchProcessor processor, List<Work> works) {
    List<List<Work>> batches = new ArrayList<>();
    List<Work> loose = new ArrayList<>();
    List<Work> gathered = new ArrayList<>();
    for (Work work : works) {
      try {
        Optional<BatchProcessor.Group> group = processor.groupOf(work.flowFile);
        if (group.isEmpty()) {
          loose.add(work);
          continue;
        }
        List<Work> whole = groups.add(group.get(), work);
        if (!whole.isEmpty()) {
          batches.addAll(List.of(loose, whole));
          loose = new ArrayList<>();
          gathered.addAll(whole);
        }
      } catch (RuntimeException fault) {
        retries.handle(List.of(work), fault);
      }
    }
    batches.add(loose);
    processInOrder(processor, batches);
    gathered.forEach(work -> work.ticket.release());
  }

  /** After an outage, the later batches wait behind the one that met it. */
  private void processInOrder(BatchProcessor processor, List<List<Work>> batches) {
    for (int i = 0; i < batches.size(); i++) {
      List<Delivery> items = new ArrayList<>();
      batches.get(i).stream()
          .filter(work -> !work.ticket.isAbandoned())
          .forEach(work -> items.add(new Delivery(this, work)));
      try {
        if (!items.isEmpty()) {
          processor.process(items);
        }
        items.forEach(this::passed);
      } catch (IOException | RuntimeException | StackOverflowError fault) {
        List<Work> unsettled = unsettled(items);
        if (fault instanceof UnavailableException) {
          batches.subList(i + 1, batches.size()).forEach(unsettled::addAll);
          retries.handle(unsettled, fault);
          return;
        }
        retries.handle(unsettled, fault);
      }
    }
  }

  private List<Work> unsettled(List<Delivery> items) {
    List<Work> unsettled = new ArrayList<>();
    for (Delivery item : items) {
      if (item.isSettled()) {
        passed(item);
      } else {
        item.rollBack();
        unsettled.add(item.work());
      }
    }
    return unsettled;
  }

  private void passed(Delivery delivery) {
    delivery.commit();
    retries.passed(delivery.work());
  }

  /** Fails the groups that have timed out, or all that are open if nothing more can come. */
  void expireGroups(boolean all) {
    for (Groups.Gathering expired : groups.expire(all)) {
      run.budget().busy(1);
      run.startThread(
          planned.name(),
          () -> {
            for (Work member : expired.members()) {
              router.fail(member, member.flowFile, expired.incomplete());
              member.ticket.release();
            }
            run.budget().busy(-1);
          });
    }
  }

  void close() {
    inbox.close();
  }
}
