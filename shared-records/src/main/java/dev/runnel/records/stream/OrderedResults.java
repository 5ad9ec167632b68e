package dev.runnel.records.stream;

import static java.util.Objects.requireNonNull;

import dev.runnel.records.BadDataException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Works on a few chunks ahead, on all cores, and hands out the results in the stream's order. A
 * fault surfaces in that order too. A stream of one chunk never leaves the calling thread.
 */
public final class OrderedResults<T> {
  /**
   * What is done to each batch. It runs on several threads at once, and must not wait for others.
   */
  @FunctionalInterface
  public interface Work<T> {
    T apply(Batch batch) throws IOException;
  }

  private final RecordStream stream;
  private final Work<T> work;
  private final Deque<FutureTask<T>> ahead = new ArrayDeque<>();
  private boolean exhausted;

  OrderedResults(RecordStream stream, Work<T> work) {
    this.stream = stream;
    this.work = work;
  }

  /** The next result, or null at the end. */
  public @Nullable T next() throws IOException {
    cutAhead();
    FutureTask<T> first = ahead.poll();
    if (first == null) {
      return null;
    }
    // The caller is one of the workers: it takes whatever no other has started.
    first.run();
    for (Iterator<FutureTask<T>> later = ahead.iterator(); !first.isDone() && later.hasNext(); ) {
      later.next().run();
    }
    return resultOf(first);
  }

  private void cutAhead() {
    while (!exhausted && ahead.size() < Workers.LOOK_AHEAD) {
      try {
        Chunk chunk = stream.next();
        if (chunk == null) {
          exhausted = true;
        } else {
          add(new FutureTask<>(() -> work.apply(chunk.read())));
        }
      } catch (IOException | BadDataException fault) {
        exhausted = true;
        add(
            new FutureTask<>(
                () -> {
                  throw fault;
                }));
      }
    }
  }

  private void add(FutureTask<T> task) {
    if (!ahead.isEmpty()) {
      Workers.POOL.execute(task);
    }
    ahead.add(task);
  }

  private T resultOf(FutureTask<T> task) throws IOException {
    try {
      return task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } catch (ExecutionException e) {
      switch (requireNonNull(e.getCause())) {
        case IOException cause -> throw cause;
        case RuntimeException cause -> throw cause;
        case Error cause -> throw cause;
        default -> throw new IllegalStateException(e);
      }
    }
  }

  private static final class Workers {
    // Capped so that the chunks in flight fit a small heap on a large machine.
    static final int CORES = Math.min(Runtime.getRuntime().availableProcessors(), 8);
    static final int LOOK_AHEAD = 2 * CORES + 2;
    static final Executor POOL =
        CORES == 1
            ? _ -> {}
            : Executors.newFixedThreadPool(
                CORES - 1, Thread.ofPlatform().daemon().name("records-", 1).factory());
  }
}
