package dev.runnel.engine.run;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Predicate;

/**
 * What waits for one step: a queue in order of arrival, and work that is set aside until a time.
 */
final class Inbox {
  private static final Duration FOREVER = Duration.ofDays(1);
  private static final Duration RECHECK = Duration.ofMillis(50);

  private final Limits limits;
  private final Deque<Work> queue = new ArrayDeque<>();
  private final PriorityQueue<Work> setAside =
      new PriorityQueue<>((a, b) -> Long.signum(a.dueAt - b.dueAt));
  private long weight;
  private int taken;
  private int idleWorkers;
  private int blockedProducers;
  private boolean setAsideFirst;
  private boolean closed;
  private volatile long pausedUntil = System.nanoTime();
  private volatile boolean clear = true;

  Inbox(Limits limits) {
    this.limits = limits;
  }

  /** Whether new work can go straight into the step without overtaking any. */
  boolean isClear() {
    return clear;
  }

  boolean isPaused() {
    return pausedUntil - System.nanoTime() > 0;
  }

  synchronized boolean isEmpty() {
    return queue.isEmpty() && setAside.isEmpty() && taken == 0;
  }

  synchronized boolean isBeingWorked() {
    return taken > 0;
  }

  /** Adds work at the end. Edges that lead back must not wait, or a cycle could deadlock. */
  synchronized void add(Work work, boolean waitForRoom) {
    while (waitForRoom
        && !closed
        && !work.ticket.isAbandoned()
        && !limits.hasRoom(queue.size(), weight, work.weight)) {
      blockedProducers++;
      Waits.on(this, RECHECK);
      blockedProducers--;
    }
    queue.add(work);
    weight += work.weight;
    clear = false;
    if (idleWorkers > 0 && queue.size() <= idleWorkers) {
      notifyAll();
    }
  }

  /** Puts work back at the front, in its order. */
  synchronized void putBack(List<Work> works) {
    for (Work work : works.reversed()) {
      queue.addFirst(work);
      weight += work.weight;
    }
    clear = false;
    notifyAll();
  }

  synchronized void setAside(Work work, Duration delay) {
    work.dueAt = System.nanoTime() + delay.toNanos();
    setAside.add(work);
    notifyAll();
  }

  synchronized void pause(Duration pause) {
    long until = System.nanoTime() + pause.toNanos();
    pausedUntil = until - pausedUntil > 0 ? until : pausedUntil;
    clear = false;
  }

  /** Waits for work that is due; empty once closed. Call {@link #finished} after handling it. */
  synchronized List<Work> take(int most) {
    while (!closed) {
      long now = System.nanoTime();
      Work next = setAside.peek();
      long untilDue = next == null ? FOREVER.toNanos() : next.dueAt - now;
      long wait = Math.max(pausedUntil - now, queue.isEmpty() ? untilDue : 0);
      if (wait <= 0) {
        taken++;
        // Taking turns keeps slow retries from starving the work that could prove them bad.
        setAsideFirst = !setAsideFirst;
        return untilDue <= 0 && (setAsideFirst || queue.isEmpty())
            ? List.of(setAside.remove())
            : takeQueued(most);
      }
      idleWorkers++;
      Waits.on(this, Duration.ofNanos(wait));
      idleWorkers--;
    }
    return List.of();
  }

  private List<Work> takeQueued(int most) {
    List<Work> batch = new ArrayList<>(Math.min(most, queue.size()));
    while (batch.size() < most && !queue.isEmpty()) {
      batch.add(queue.removeFirst());
      weight -= batch.getLast().weight;
    }
    if (blockedProducers > 0 && limits.hasSlack(queue.size(), weight)) {
      notifyAll();
    }
    return batch;
  }

  synchronized void finished() {
    taken--;
    clear = queue.isEmpty() && taken == 0 && !isPaused();
  }

  /** Takes out the waiting work that passes the test. */
  synchronized List<Work> remove(Predicate<Work> test) {
    List<Work> removed = new ArrayList<>();
    queue.removeIf(work -> test.test(work) && removed.add(work));
    removed.forEach(work -> weight -= work.weight);
    setAside.removeIf(work -> test.test(work) && removed.add(work));
    return removed;
  }

  synchronized void close() {
    closed = true;
    notifyAll();
  }
}
