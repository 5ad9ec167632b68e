package dev.runnel.api.spec;

import dev.runnel.api.Log;
import dev.runnel.api.Secrets;
import dev.runnel.api.State;
import dev.runnel.records.expression.Surroundings;

/** What the engine, or the test kit, provides to one step or service. */
public interface Host {
  /** The name of the step or service in its flow. */
  String name();

  Surroundings surroundings();

  /**
   * Finds a service.
   *
   * @throws IllegalArgumentException if there is none of that name and type
   * @throws UnknownValueException if it could not be built
   */
  <T> T service(String name, Class<T> type);

  Log log();

  Secrets secrets();

  /** The step's state. It is loaded after construction, so read it only while running. */
  State state();

  /** Whether content from this step can reach a step that runs it as SQL. */
  boolean feedsSql();

  /**
   * Whether the flow says {@code raw-sql: true} for this step, or for every SQL step that it feeds.
   */
  boolean allowsRawSql();
}
