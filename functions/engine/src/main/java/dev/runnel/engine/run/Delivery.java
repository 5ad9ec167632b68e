package dev.runnel.engine.run;

import dev.runnel.api.BatchProcessor;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Relationship;
import dev.runnel.engine.Causes;
import dev.runnel.engine.store.StepState;
import dev.runnel.records.BadDataException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One attempt at handling a FlowFile, or one arrival from a source, as the step sees it. */
final class Delivery implements BatchProcessor.Item {
  private final Node node;
  private final Work work;
  private boolean settled;
  private StepState.@Nullable Change change;
  private @Nullable List<Action> actions;

  Delivery(Node node, Work work) {
    this.node = node;
    this.work = work;
  }

  Work work() {
    return work;
  }

  /** Whether anything has been sent on. */
  boolean isSettled() {
    return settled;
  }

  @Override
  public FlowFile flowFile() {
    return work.flowFile;
  }

  @Override
  public void send(Relationship relationship, FlowFile flowFile) throws IOException {
    if (relationship.kind() == Relationship.Kind.FAILURE) {
      reject(
          relationship,
          flowFile,
          new BadDataException(
              relationship.name().toLowerCase(Locale.ROOT).replaceAll("\\W|_", "-"),
              relationship.description()));
    } else {
      node.router().send(work, relationship, flowFile);
      settled = true;
    }
  }

  @Override
  public void reject(Relationship relationship, FlowFile flowFile, BadDataException fault)
      throws IOException {
    node.router().reject(work, relationship, Router.written(flowFile), fault);
    settled = true;
  }

  @Override
  public void fail(BadDataException fault) {
    node.router().fail(work, work.flowFile, fault);
    settled = true;
  }

  @Override
  public void remember(String key, @Nullable String value) {
    if (change == null) {
      change = node.planned().state().begin();
    }
    change.put(key, value);
  }

  @Override
  public void whenAcknowledged(Action action) {
    if (actions == null) {
      actions = new ArrayList<>();
    }
    actions.add(action);
  }

  /** The attempt succeeded, so what it staged now depends on the ticket. */
  void commit() {
    StepState.Change staged = change;
    if (staged != null) {
      work.ticket.atEnd(
          safe -> {
            if (safe) {
              staged.confirm();
            } else {
              staged.undo();
            }
          });
    }
    for (Action action : Objects.requireNonNullElse(actions, List.<Action>of())) {
      work.ticket.atEnd(safe -> acknowledge(action, safe));
    }
  }

  void rollBack() {
    if (change != null) {
      change.undo();
    }
  }

  private void acknowledge(Action action, boolean safe) {
    try {
      if (safe) {
        action.run();
      }
    } catch (IOException | RuntimeException e) {
      node.log()
          .warn(
              "the data is safe, but acknowledging it failed, so it may come again: "
                  + Causes.describe(e));
    }
  }
}
