package dev.runnel.processors.file;

import static dev.runnel.records.BadDataException.quote;

import dev.runnel.api.Output;
import dev.runnel.api.State;
import dev.runnel.records.BadDataException;

/** The version of what the file sources remember, so that no release misreads another's state. */
final class StateFormat {
  static final String KEY = "version";
  static final String CURRENT = "1";

  private StateFormat() {}

  static void check(State state) {
    String stored = state.get(KEY);
    if (stored != null && !stored.equals(CURRENT)) {
      throw new BadDataException(
          "unknown-state",
          "the saved state has version "
              + quote(stored)
              + ", which this release cannot read; use the release that wrote it, or another"
              + " --state folder");
    }
  }

  /**
   * Call this before reading the state in an arrival. The arrival then has a change staged, and so
   * is undone by any rollback that comes after the read.
   */
  static void stamp(Output output) {
    output.remember(KEY, CURRENT);
  }
}
