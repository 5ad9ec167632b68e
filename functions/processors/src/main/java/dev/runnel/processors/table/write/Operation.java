package dev.runnel.processors.table.write;

import dev.runnel.records.BadDataException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What is done to a table with a record. */
public enum Operation {
  INSERT,
  UPDATE,
  UPSERT,
  INSERT_IGNORE,
  DELETE;

  /** Reads a name in any letter case, or one of Debezium's letters. */
  public static Operation named(@Nullable Object name) {
    return switch (String.valueOf(name).strip().toUpperCase(Locale.ROOT)) {
      case "INSERT", "C", "R" -> INSERT;
      case "UPDATE", "U" -> UPDATE;
      case "UPSERT" -> UPSERT;
      case "INSERT_IGNORE" -> INSERT_IGNORE;
      case "DELETE", "D" -> DELETE;
      default ->
          throw new BadDataException(
              "bad-statement-type",
              "the statement type is "
                  + (name == null ? "missing" : BadDataException.quote(name))
                  + "; give INSERT, UPDATE, UPSERT, INSERT_IGNORE or DELETE");
    };
  }

  boolean addsRows() {
    return this != UPDATE && this != DELETE;
  }
}
