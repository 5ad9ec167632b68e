package dev.runnel.records.sql.runtime;

import static java.util.Objects.requireNonNull;

import dev.runnel.records.BadDataException;
import dev.runnel.records.stream.RecordStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One run of a query: its input, its parameters, and the rows of the queries around a subquery. */
public final class Execution implements Closeable {
  /** Opens the table that the query reads, once for each time that the query names it. */
  @FunctionalInterface
  public interface Input {
    RecordStream open() throws IOException;
  }

  /** Works out something that is kept for the rest of the run. */
  @FunctionalInterface
  public interface Loader<T> {
    T load() throws IOException;
  }

  private record Shared(
      Input input,
      List<@Nullable Object> parameters,
      Instant now,
      Account account,
      Map<Object, Slot> kept) {}

  private static final class Slot {
    volatile @Nullable Object value;
    @Nullable RuntimeException fault;
  }

  private record Outer(
      Set<Integer> variables,
      @SuppressWarnings("ArrayRecordComponent") @Nullable Object[] row,
      @Nullable Outer next) {}

  private final Shared shared;
  private final @Nullable Outer outer;

  public Execution(
      Input input, List<@Nullable Object> parameters, Instant now, MemoryBudget budget) {
    this(new Shared(input, parameters, now, new Account(budget), new ConcurrentHashMap<>()), null);
  }

  private Execution(Shared shared, @Nullable Outer outer) {
    this.shared = shared;
    this.outer = outer;
  }

  public RecordStream openInput() throws IOException {
    return shared.input.open();
  }

  public @Nullable Object parameter(int index) {
    return shared.parameters.get(index);
  }

  /** The time at which the run began. */
  public Instant now() {
    return shared.now;
  }

  /** The same run, inside a subquery whose correlation variables stand for the row. */
  public Execution inside(Set<Integer> variables, @Nullable Object[] row) {
    return variables.isEmpty() ? this : new Execution(shared, new Outer(variables, row, outer));
  }

  public @Nullable Object[] outerRow(int variable) {
    Outer level = requireNonNull(outer);
    while (!level.variables.contains(variable)) {
      level = requireNonNull(level.next);
    }
    return level.row;
  }

  /** Memory for a purpose such as "a join". What is not closed earlier ends with the run. */
  public Reservation reserve(String purpose) {
    return new Reservation(shared.account, purpose);
  }

  /** Loads a value on the first call with this key; other threads wait for it. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // A key has one loader.
  public <T> T once(Object key, Loader<T> loader) {
    Slot slot = shared.kept.get(key);
    if (slot == null) {
      slot = shared.kept.computeIfAbsent(key, _ -> new Slot());
    }
    Object value = slot.value;
    return (T) (value != null ? value : load(slot, loader));
  }

  private static Object load(Slot slot, Loader<?> loader) {
    synchronized (slot) {
      if (slot.value == null && slot.fault == null) {
        try {
          slot.value = loader.load();
        } catch (IOException e) {
          slot.fault = new UncheckedIOException(e);
        } catch (BadDataException | UncheckedIOException e) {
          slot.fault = e;
        }
      }
      if (slot.fault != null) {
        throw slot.fault;
      }
      return requireNonNull(slot.value);
    }
  }

  @Override
  public void close() {
    shared.kept.clear();
    shared.account.close();
  }
}
