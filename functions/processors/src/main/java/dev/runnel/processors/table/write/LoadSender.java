package dev.runnel.processors.table.write;

import dev.runnel.processors.database.SqlFaults;
import dev.runnel.processors.table.catalog.Dialect;
import dev.runnel.records.stream.Batch;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sends loads down one connection, inside its transaction. */
final class LoadSender implements AutoCloseable {
  private final Connection connection;
  private final int timeoutSeconds;
  private final PostgresCopy copy;

  LoadSender(Connection connection, int timeoutSeconds) {
    this.connection = connection;
    this.timeoutSeconds = timeoutSeconds;
    this.copy = new PostgresCopy(connection);
  }

  /** Sends the load the quickest way. A refusal may surface as late as {@link #finish}. */
  void send(Load load) throws SQLException {
    if (!(load.form() instanceof Load.Copied)) {
      finish();
    }
    switch (load.form()) {
      case Load.Copied(CopyText lines) -> copy.write(load.plan().statements().copy(), lines);
      case Load.MultiRow(List<String> statements) ->
          execute(statements, load.plan().table().dialect());
      case Load.Bound() -> sendBound(load.plan(), load.rows());
    }
  }

  void finish() throws SQLException {
    copy.finish();
  }

  /**
   * Sends the load and, if it is refused, each row by itself.
   *
   * @throws BadDataException that names the record at fault
   */
  void sendCarefully(Load load) throws SQLException {
    if (!connection.getMetaData().supportsSavepoints()) {
      sendEach(load.plan(), load.rows());
      return;
    }
    Savepoint before = connection.setSavepoint();
    try {
      send(load);
      finish();
    } catch (SQLException e) {
      if (SqlFaults.badData(e).isEmpty()) {
        throw e;
      }
      copy.close();
      connection.rollback(before);
      sendEach(load.plan(), load.rows());
    }
    if (load.plan().table().dialect() != Dialect.GENERIC) {
      connection.releaseSavepoint(before);
    }
  }

  private void execute(List<String> statements, Dialect dialect) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.setQueryTimeout(timeoutSeconds);
      for (String sql : statements) {
        if (dialect == Dialect.MYSQL) {
          // Connector/J would parse every character of a batched statement, for its generated keys.
          statement.execute(sql);
        } else {
          statement.addBatch(sql);
        }
      }
      statement.executeBatch();
    }
  }

  private void sendBound(RowPlan plan, Batch rows) throws SQLException {
    Optional<RowStatement> single = plan.statement();
    if (single.isEmpty()) {
      sendEach(plan, rows);
      return;
    }
    try (PreparedStatement statement = prepare(single.get())) {
      for (int i = 0; i < rows.size(); i++) {
        single.get().bind(statement, plan, rows.row(i));
        statement.addBatch();
      }
      statement.executeBatch();
    }
  }

  /** Where the database has no one statement for an upsert, this looks for the row first. */
  private void sendEach(RowPlan plan, Batch rows) throws SQLException {
    Optional<RowStatement> single = plan.statement();
    RowStatement exists = plan.statements().exists();
    RowStatement insert = plan.statements().insert();
    RowStatement update = plan.statements().update();
    for (int i = 0; i < rows.size(); i++) {
      @Nullable Object[] row = rows.row(i);
      try {
        if (single.isPresent()) {
          run(single.get(), plan, row);
        } else if (!run(exists, plan, row)) {
          run(insert, plan, row);
        } else if (plan.operation() == Operation.UPSERT) {
          run(update, plan, row);
        }
      } catch (SQLException e) {
        throw plan.withField(SqlFaults.badData(e).orElseThrow(() -> e)).at(rows.place(i));
      }
    }
  }

  /** Returns whether it is a query that found a row. */
  private boolean run(RowStatement sql, RowPlan plan, @Nullable Object[] row) throws SQLException {
    try (PreparedStatement statement = prepare(sql)) {
      sql.bind(statement, plan, row);
      return statement.execute() && statement.getResultSet().next();
    }
  }

  private PreparedStatement prepare(RowStatement sql) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql.sql());
    statement.setQueryTimeout(timeoutSeconds);
    return statement;
  }

  @Override
  public void close() throws SQLException {
    copy.close();
  }
}
