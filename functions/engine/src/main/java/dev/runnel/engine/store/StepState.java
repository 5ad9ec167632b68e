package dev.runnel.engine.store;

import dev.runnel.api.State;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One step's state. Changes show at once, but are committed in the order that they were made, and
 * only up to the first whose data is not safe yet.
 */
public final class StepState implements State {
  private final Map<String, String> committed = new HashMap<>();
  private final Map<String, String> live = new HashMap<>();
  private final Deque<Change> staged = new ArrayDeque<>();
  private boolean unsaved;

  @Override
  public synchronized @Nullable String get(String key) {
    return live.get(key);
  }

  @Override
  public synchronized Map<String, String> snapshot() {
    return new HashMap<>(live);
  }

  public synchronized Change begin() {
    Change change = new Change();
    staged.add(change);
    return change;
  }

  synchronized void restore(Map<String, String> saved) {
    committed.putAll(saved);
    live.putAll(saved);
  }

  /** What is committed, if that has changed since the last call. */
  synchronized Optional<Map<String, String>> takeUnsaved() {
    Optional<Map<String, String>> values =
        unsaved ? Optional.of(new HashMap<>(committed)) : Optional.empty();
    unsaved = false;
    return values;
  }

  synchronized void saveFailed() {
    unsaved = true;
  }

  /** The changes made while handling one FlowFile or arrival. */
  public final class Change {
    private final Map<String, @Nullable String> values = new HashMap<>();
    private boolean safe;
    private boolean undone;

    public void put(String key, @Nullable String value) {
      synchronized (StepState.this) {
        if (!undone) {
          values.put(key, value);
          live.compute(key, (_, _) -> value);
        }
      }
    }

    /** The data is safe. */
    public void confirm() {
      synchronized (StepState.this) {
        safe = true;
        while (!staged.isEmpty() && staged.getFirst().safe) {
          staged.removeFirst().applyTo(committed);
          unsaved = true;
        }
      }
    }

    /** The data is not coming through. Later changes go too, as they were built on this one. */
    public void undo() {
      synchronized (StepState.this) {
        if (undone) {
          return;
        }
        while (!undone) {
          staged.removeLast().undone = true;
        }
        live.clear();
        live.putAll(committed);
        staged.forEach(change -> change.applyTo(live));
      }
    }

    private void applyTo(Map<String, String> state) {
      values.forEach((key, value) -> state.compute(key, (_, _) -> value));
    }
  }
}
