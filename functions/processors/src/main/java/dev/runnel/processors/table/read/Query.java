package dev.runnel.processors.table.read;

import dev.runnel.processors.database.SqlCommand;
import dev.runnel.processors.database.Vendor;
import dev.runnel.processors.table.catalog.Dialect;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Runs queries on one borrowed connection, so that their results stream. */
public final class Query {
  private static final int ROWS_AT_ONCE = 1000;

  /**
   * What the user asked of the driver.
   *
   * @param timeoutSeconds 0 for none
   * @param fetchSize 0 for our own choice
   */
  public record Limits(int timeoutSeconds, int fetchSize) {}

  /** Work on an open result. */
  @FunctionalInterface
  public interface Reading<T extends @Nullable Object> {
    T from(ResultSet result) throws SQLException, IOException;
  }

  private final Connection connection;
  private final Dialect dialect;
  private final Limits limits;
  private final ZoneId zone;

  public Query(Connection connection, Limits limits, ZoneId zone) throws SQLException {
    this.connection = connection;
    this.dialect = Dialect.of(connection);
    this.limits = limits;
    this.zone = zone;
  }

  public Dialect dialect() {
    return dialect;
  }

  /** Runs a statement, which the caller closes. Its first outcome is then current. */
  public Statement execute(SqlCommand command) throws SQLException {
    PreparedStatement statement =
        connection.prepareStatement(
            (dialect == Dialect.MYSQL ? Vendor.MYSQL : Vendor.OTHER).spell(command.sql()));
    // If this fails, the pool closes the statement when it takes the connection back.
    statement.setQueryTimeout(limits.timeoutSeconds());
    Dialect.stream(statement, limits.fetchSize() == 0 ? ROWS_AT_ONCE : limits.fetchSize());
    command.arguments().bindTo(statement, zone);
    statement.execute();
    return statement;
  }

  public <T extends @Nullable Object> T read(SqlCommand command, Reading<T> reading)
      throws SQLException, IOException {
    try (Statement statement = execute(command);
        ResultSet result = statement.getResultSet()) {
      return reading.from(result);
    }
  }
}
