package dev.runnel.engine.run;

import dev.runnel.api.FlowFile;
import dev.runnel.api.content.Content;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Counts what is left to do for one arrival. Work that runs on its parent's thread is covered by
 * the parent's hold, so only queued work takes one of its own.
 */
final class Ticket {
  private static final Caller.Result DONE = new Caller.Done();

  private final Caller caller;
  private final Budget budget;
  private volatile long weight;
  private final AtomicInteger holds = new AtomicInteger(1);
  private volatile Caller.Result result = DONE;
  private volatile @Nullable List<Consumer<Boolean>> endings;

  Ticket(Caller caller, Budget budget, long weight) {
    this.caller = caller;
    this.budget = budget;
    this.weight = weight;
  }

  Caller caller() {
    return caller;
  }

  /** Counts more against the budget until the end. */
  synchronized void charge(long more) {
    weight += more;
    budget.charge(more);
  }

  void hold() {
    holds.incrementAndGet();
  }

  void release() {
    if (holds.decrementAndGet() == 0) {
      end();
    }
  }

  /** Runs the action at the end, telling it whether the data is safe. */
  synchronized void atEnd(Consumer<Boolean> ending) {
    List<Consumer<Boolean>> all = Objects.requireNonNullElseGet(endings, ArrayList::new);
    all.add(ending);
    endings = all;
  }

  /** Frees the content's temporary file, if it has one, at the end. */
  void own(Content content) {
    content.disposal().ifPresent(free -> atEnd(_ -> free.run()));
  }

  synchronized void deadLettered(FlowFile letter) {
    result =
        switch (result) {
          case Caller.Done _ -> new Caller.Failed(letter, 1);
          case Caller.Failed(FlowFile first, int count) -> new Caller.Failed(first, count + 1);
          case Caller.Abandoned abandoned -> abandoned;
        };
  }

  /** Gives up: whatever is left is discarded as it turns up, and nothing is acknowledged. */
  synchronized void abandon(String reason) {
    if (!isAbandoned()) {
      result = new Caller.Abandoned(reason);
    }
  }

  boolean isAbandoned() {
    return result instanceof Caller.Abandoned;
  }

  private void end() {
    try {
      List<Consumer<Boolean>> all = endings;
      if (all != null) {
        all.forEach(ending -> ending.accept(!isAbandoned()));
      }
      caller.finished(result);
    } finally {
      budget.giveBack(weight);
    }
  }
}
