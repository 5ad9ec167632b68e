package dev.runnel.records.expression;

import dev.runnel.records.BadDataException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns an argument that comes from the data into a pattern, a zone or the like. It remembers the
 * last one, since the argument seldom changes.
 */
public final class Preparation<K, T> {
  private record Prepared<K, T>(K argument, T result) {}

  private final Function<K, T> work;
  private volatile @Nullable Prepared<K, T> last;

  /** The work refuses an argument with an {@link IllegalArgumentException}. */
  public Preparation(Function<K, T> work) {
    this.work = work;
  }

  /**
   * Prepares the argument.
   *
   * @throws BadDataException if it is refused
   */
  public T of(K argument) {
    Prepared<K, T> known = last;
    if (known == null || !known.argument().equals(argument)) {
      try {
        known = new Prepared<>(argument, work.apply(argument));
      } catch (IllegalArgumentException e) {
        throw new BadDataException("bad-argument", String.valueOf(e.getMessage()), e);
      }
      last = known;
    }
    return known.result();
  }
}
