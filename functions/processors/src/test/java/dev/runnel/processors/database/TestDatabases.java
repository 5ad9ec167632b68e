package dev.runnel.processors.database;

import dev.runnel.api.testing.StepTester;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;

/** The real databases that tests run against, one for each built-in driver. */
public enum TestDatabases {
  POSTGRESQL,
  MYSQL,
  /** MariaDB's driver, on the MySQL server. */
  MARIADB,
  H2;

  /** Makes an empty schema for one test. Closing it drops it. */
  public Scratch create() throws SQLException {
    String name = "test_" + UUID.randomUUID().toString().replace("-", "");
    if (this == H2) {
      return new Scratch("jdbc:h2:mem:" + name, "SHUTDOWN");
    }
    String server = serverUrl();
    try (Connection connection = DriverManager.getConnection(server);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE SCHEMA " + name);
    }
    return this == POSTGRESQL
        ? new Scratch(server + "&currentSchema=" + name, "DROP SCHEMA " + name + " CASCADE")
        : new Scratch(server.replaceFirst("/\\w+\\?", "/" + name + "?"), "DROP SCHEMA " + name);
  }

  private String serverUrl() {
    String variable = this == POSTGRESQL ? "RUNNEL_TEST_POSTGRES" : "RUNNEL_TEST_MYSQL";
    String url = System.getenv(variable);
    if (url == null) {
      throw new IllegalStateException(
          variable + " is not set; run bin/test, which starts the servers");
    }
    return this == MARIADB ? url.replace("jdbc:mysql:", "jdbc:mariadb:") : url;
  }

  /** One test's own schema. */
  public static final class Scratch implements AutoCloseable {
    private final String url;
    private final String drop;
    private final Connection connection;

    private Scratch(String url, String drop) throws SQLException {
      this.url = url;
      this.drop = drop;
      connection = DriverManager.getConnection(url);
    }

    public String url() {
      return url;
    }

    /** Gives the step a pool on this schema, as the service {@code db}. */
    public StepTester serve(StepTester step) {
      return step.service("db", DBCPConnectionPool.SPEC, "Database Connection URL: " + url);
    }

    public void execute(String... statements) throws SQLException {
      try (Statement statement = connection.createStatement()) {
        for (String sql : statements) {
          statement.execute(sql);
        }
      }
    }

    /** Each row as text, with {@code |} between its columns. */
    public List<String> rows(String query) throws SQLException {
      try (Statement statement = connection.createStatement();
          ResultSet result = statement.executeQuery(query)) {
        List<String> rows = new ArrayList<>();
        while (result.next()) {
          StringJoiner row = new StringJoiner("|");
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            row.add(result.getString(i));
          }
          rows.add(row.toString());
        }
        return rows;
      }
    }

    @Override
    public void close() throws SQLException {
      try (connection) {
        execute(drop);
      }
    }
  }
}
