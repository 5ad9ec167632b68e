package dev.runnel.processors.table;

import dev.runnel.api.spec.Periods;
import dev.runnel.api.spec.Property;
import dev.runnel.processors.database.ConnectionPool;
import java.util.Optional;

/** The properties that all the table steps share. */
final class DatabaseProperties {
  static final Property<ConnectionPool> POOL =
      Property.service("Database Connection Pooling Service", ConnectionPool.class)
          .alsoNamed(
              "JDBC Connection Pool", "put-db-record-dcbp-service", "db-record-sink-dcbp-service")
          .describedAs("The database.");

  static final Property<Optional<String>> DATABASE_TYPE =
      Property.withoutEffect("Database Type", "db-type", "db-fetch-db-type")
          .describedAs("Has no effect: the connection says what the database is.");

  /** In JDBC's unit, whole seconds. */
  static final Property<Evaluated<Integer>> TIMEOUT =
      Evaluated.property(
              "Max Wait Time",
              text ->
                  Math.clamp(
                      Math.ceilDiv(Periods.parse(text).toMillis(), 1000), 0, Integer.MAX_VALUE))
          .alsoNamed("put-db-record-query-timeout", "db-record-sink-query-timeout")
          .describedAs("How long one statement may run; 0 is no limit.")
          .withDefault("0 seconds");

  private DatabaseProperties() {}
}
