package dev.runnel.processors.format;

import dev.runnel.records.BadDataException;
import dev.runnel.records.schema.Schema;

/** A service that finds schemas by name. */
public interface SchemaRegistry {
  /**
   * Finds a schema.
   *
   * @throws BadDataException if there is none of that name
   */
  Schema schema(String name);
}
