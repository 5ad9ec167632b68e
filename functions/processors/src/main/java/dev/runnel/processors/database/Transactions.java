package dev.runnel.processors.database;

import static java.util.Collections.nCopies;

import dev.runnel.api.UnavailableException;
import dev.runnel.records.statement.SqlLexer;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Runs statements in order, all or none, and sends those that are alike as JDBC batches. */
record Transactions(ConnectionPool pool, ZoneId zone, boolean autoCommit, boolean wantsKeys) {
  private static final List<String> ROW_CHANGES =
      List.of("INSERT", "UPDATE", "DELETE", "UPSERT", "MERGE", "REPLACE");
  // A driver joins a batch into one statement, whose rows cannot see each other or give results.
  private static final Pattern UNFIT_FOR_BATCH = Pattern.compile("(?i)\\b(?:select|returning)\\b");

  // PostgreSQL: one key upserted twice, and a result where none was expected.
  private static final Set<String> FAULTS_OF_BATCHING = Set.of("21000", "0100E");

  /** Whether a rollback undoes it. DDL and procedures may commit what came before them. */
  static boolean changesRowsOnly(String sql) {
    String text = sql.stripLeading();
    for (String verb : ROW_CHANGES) {
      if (text.regionMatches(true, 0, verb, 0, verb.length())) {
        return SqlLexer.isOneStatement(text);
      }
    }
    return false;
  }

  /**
   * Runs and commits the commands.
   *
   * @return the key that each generated, if keys are wanted
   */
  List<Optional<String>> run(List<SqlCommand> commands) throws SQLException, UnavailableException {
    try {
      return run(commands, !wantsKeys);
    } catch (BatchUpdateException error) {
      if (FAULTS_OF_BATCHING.contains(SqlFaults.state(error))) {
        return run(commands, false);
      }
      throw error;
    }
  }

  private List<Optional<String>> run(List<SqlCommand> commands, boolean batches)
      throws SQLException, UnavailableException {
    List<Optional<String>> keys = new ArrayList<>(nCopies(commands.size(), Optional.empty()));
    try (Connection connection = pool.borrow()) {
      connection.setAutoCommit(autoCommit);
      for (int start = 0; start < commands.size(); ) {
        int end = batches ? endOfBatch(commands, start) : start + 1;
        if (end - start > 1) {
          runBatch(connection, commands.subList(start, end));
        } else {
          keys.set(start, runOne(connection, commands.get(start)));
        }
        start = end;
      }
      if (!autoCommit) {
        connection.commit();
      }
    }
    return keys;
  }

  private int endOfBatch(List<SqlCommand> commands, int start) {
    SqlCommand first = commands.get(start);
    int end = start + 1;

    if (isPlain(first)) {
      // MySQL's driver would join them as text, where one with an open quote swallows the next.
      boolean batches = pool.vendor() == Vendor.POSTGRESQL && changesRowsOnly(first.sql());
      while (batches && end < commands.size() && isPlainChange(commands.get(end))) {
        end++;
      }
      return end;
    }
    while (end < commands.size()
        && commands.get(end).sql().equals(first.sql())
        && commands.get(end).arguments().all().size() == first.arguments().all().size()) {
      end++;
    }
    return end;
  }

  private static boolean isPlain(SqlCommand command) {
    return command.arguments().all().isEmpty();
  }

  private static boolean isPlainChange(SqlCommand command) {
    return isPlain(command) && changesRowsOnly(command.sql());
  }

  private void runBatch(Connection connection, List<SqlCommand> commands) throws SQLException {
    String sql = commands.getFirst().sql();
    if (isPlain(commands.getFirst())) {
      try (Statement statement = connection.createStatement()) {
        for (SqlCommand command : commands) {
          statement.addBatch(command.sql());
        }
        statement.executeBatch();
      }
      return;
    }
    boolean batches = changesRowsOnly(sql) && !UNFIT_FOR_BATCH.matcher(sql).find();
    try (PreparedStatement statement = connection.prepareStatement(pool.vendor().spell(sql))) {
      for (SqlCommand command : commands) {
        command.arguments().bindTo(statement, zone);
        if (batches) {
          statement.addBatch();
        } else {
          statement.execute();
        }
      }
      if (batches) {
        statement.executeBatch();
      }
    }
  }

  private Optional<String> runOne(Connection connection, SqlCommand command) throws SQLException {
    if (isPlain(command) && !wantsKeys) {
      try (Statement statement = connection.createStatement()) {
        statement.execute(command.sql());
        return Optional.empty();
      }
    }
    String sql = pool.vendor().spell(command.sql());
    try (PreparedStatement statement =
        wantsKeys
            ? connection.prepareStatement(sql, Statement.RETURN_GENERATED_KEYS)
            : connection.prepareStatement(sql)) {
      command.arguments().bindTo(statement, zone);
      statement.execute();
      return wantsKeys ? keyOf(statement) : Optional.empty();
    }
  }

  private static Optional<String> keyOf(Statement statement) throws SQLException {
    try (ResultSet keys = statement.getGeneratedKeys()) {
      return keys != null && keys.next()
          ? Optional.ofNullable(keys.getString(keyColumn(keys.getMetaData())))
          : Optional.empty();
    }
  }

  /** PostgreSQL gives the whole row, whose first column need not be the key. */
  private static int keyColumn(ResultSetMetaData columns) throws SQLException {
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      if (columns.isAutoIncrement(column)) {
        return column;
      }
    }
    return 1;
  }
}
