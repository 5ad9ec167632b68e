package dev.runnel.records.sql.scalar;

import dev.runnel.records.BadDataException;
import java.time.DateTimeException;

/** What goes wrong while a query runs, in a user's words. */
public final class Faults {
  private Faults() {}

  /** The exception as bad data, if the data caused it; otherwise it is thrown on. */
  public static BadDataException ofData(RuntimeException thrown) {
    return switch (thrown) {
      case BadDataException fault -> fault;
      case ArithmeticException _ -> overflow();
      case DateTimeException _ ->
          new BadDataException(
              "not-a-date", "the result is not a real date or time; correct the value", thrown);
      default -> throw thrown;
    };
  }

  public static BadDataException overflow() {
    return new BadDataException(
        "overflow",
        "the result is too large for its type; cast a value to BIGINT or DECIMAL first");
  }

  static BadDataException divisionByZero() {
    return new BadDataException(
        "division-by-zero", "division by zero; divide by NULLIF(x, 0) to get NULL for such rows");
  }

  public static BadDataException badArgument(String problem) {
    return new BadDataException("bad-argument", problem);
  }

  public static BadDataException unsupported(String what) {
    return new BadDataException(
        "unsupported-query", what + " is not supported; write the query without it");
  }
}
