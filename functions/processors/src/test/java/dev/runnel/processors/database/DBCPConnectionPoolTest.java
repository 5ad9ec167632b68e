package dev.runnel.processors.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.Processor;
import dev.runnel.api.UnavailableException;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import dev.runnel.api.testing.StepTester;
import dev.runnel.processors.database.TestDatabases.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DBCPConnectionPoolTest {
  private static final Property<ConnectionPool> POOL =
      Property.service("Pool", ConnectionPool.class);

  private final List<ConnectionPool> pools = new ArrayList<>();
  private final StepTester step =
      StepTester.of(
          ProcessorSpec.named("Borrower").properties(POOL).build(this::borrower), "Pool: db");

  private Processor borrower(Config config) {
    pools.add(config.get(POOL));
    return (_, _) -> {};
  }

  private ConnectionPool pool(String url, String... properties) {
    String yaml = "Database Connection URL: " + url + "\n" + String.join("\n", properties);
    step.service("db", DBCPConnectionPool.SPEC, yaml).step();
    return pools.getLast();
  }

  private static String ask(ConnectionPool pool, String query) throws IOException, SQLException {
    try (Connection connection = pool.borrow();
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      assertThat(result.next()).isTrue();
      return result.getString(1);
    }
  }

  @AfterEach
  void closePool() throws IOException {
    step.close();
  }

  @ParameterizedTest
  @EnumSource
  void rollsBackWhatABorrowerLeftUncommitted(TestDatabases kind) throws Exception {
    try (Scratch database = kind.create()) {
      database.execute("CREATE TABLE t (n INT)");
      ConnectionPool pool = pool(database.url(), "Max Total Connections: 1");

      try (Connection connection = pool.borrow();
          Statement statement = connection.createStatement()) {
        connection.setAutoCommit(false);
        statement.execute("INSERT INTO t VALUES (1)");
      }

      assertThat(ask(pool, "SELECT COUNT(*) FROM t")).isEqualTo("0");
      try (Connection connection = pool.borrow()) {
        assertThat(connection.getAutoCommit()).isTrue();
      }
    }
  }

  @Test
  void makesBorrowersWaitWhileItIsBusy() throws Exception {
    ConnectionPool pool =
        pool("jdbc:h2:mem:busy", "Max Total Connections: 1", "Max Wait Time: 1 ms");
    Callable<String> borrower = () -> ask(pool, "SELECT SUM(X * X) > 0 FROM SYSTEM_RANGE(1, 9999)");

    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Future<String> answer :
          threads.invokeAll(Stream.generate(() -> borrower).limit(30).toList())) {
        assertThat(answer.get()).isEqualTo("TRUE");
      }
    }
  }

  @Test
  void connectsOnlyWhenAskedAndRecoversFromAnOutage() throws Exception {
    try (Scratch database = TestDatabases.POSTGRESQL.create();
        Relay relay = new Relay(database.url())) {
      relay.cut();
      ConnectionPool pool = pool(relay.url());

      assertThatThrownBy(pool::borrow)
          .isInstanceOf(UnavailableException.class)
          .hasMessageStartingWith("cannot connect to the database");
      relay.restore();
      assertThat(ask(pool, "SELECT 1")).isEqualTo("1");
    }
  }

  @Test
  void takesAWrongPasswordForAnOutage() throws Exception {
    try (Scratch database = TestDatabases.H2.create()) {
      assertThatThrownBy(pool(database.url(), "Database User: nobody", "Password: guess")::borrow)
          .isInstanceOf(UnavailableException.class)
          .hasMessageNotContaining("guess");
    }
  }

  @ParameterizedTest
  @CsvSource({"POSTGRESQL,Asia/Shanghai", "POSTGRESQL,+08:00", "H2,Asia/Shanghai", "H2,GMT+8"})
  void givesTheSessionTheZoneOfTheFlow(TestDatabases kind, String zone) throws Exception {
    try (Scratch database = kind.create()) {
      step.clock(Clock.system(ZoneId.of(zone)));
      String query = "SELECT CAST(TIMESTAMP WITH TIME ZONE '2024-01-01 00:00:00+00' AS TIMESTAMP)";

      assertThat(ask(pool(database.url()), query)).isEqualTo("2024-01-01 08:00:00");
    }
  }

  @Test
  void passesPropertiesOfTheUsersOwnToTheDriver() throws Exception {
    try (Scratch database = TestDatabases.POSTGRESQL.create()) {
      ConnectionPool pool = pool(database.url(), "SENSITIVE.ApplicationName: mine");

      assertThat(ask(pool, "SHOW application_name")).isEqualTo("mine");
    }
  }

  @Test
  void letsTheUrlOverrideADefault() throws Exception {
    try (Scratch database = TestDatabases.MYSQL.create();
        Connection connection = pool(database.url() + "&socketTimeout=12345").borrow()) {
      assertThat(connection.getNetworkTimeout()).isEqualTo(12345);
    }
  }

  @Test
  void usesTheBuiltInDriverWhenItsFileIsOnAnotherMachine() throws Exception {
    try (Scratch database = TestDatabases.MYSQL.create()) {
      ConnectionPool pool =
          pool(
              database.url(),
              "Database Driver Class Name: com.mysql.jdbc.Driver",
              "Database Driver Location(s): /no/such/mysql-connector-java-5.1.47.jar");

      assertThat(ask(pool, "SELECT 1")).isEqualTo("1");
    }
  }

  @Test
  void loadsADriverFromItsFile() throws Exception {
    Path jar =
        Path.of(org.h2.Driver.class.getProtectionDomain().getCodeSource().getLocation().toURI());

    try (Connection connection =
        pool("jdbc:h2:mem:loaded", "Database Driver Location(s): " + jar).borrow()) {
      assertThat(connection.unwrap(Connection.class).getClass().getClassLoader())
          .isNotSameAs(org.h2.Driver.class.getClassLoader());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgres://localhost/db | Database User: me                   | not a JDBC URL
          jdbc:acme:db            | Database User: me                   | no driver takes this URL
          jdbc:acme:db            | Database Driver Class Name: a.B     | no JDBC driver "a.B"
          jdbc:acme:db            | Database Driver Location(s): /no.jar | /no.jar does not exist
          jdbc:h2:mem:x           | Database Usr: me                    | did you mean "Database User"
          jdbc:h2:mem:x           | Max Total Connections: 0            | allow at least 1
          """)
  void explainsAMistakeAtLoad(String url, String property, String message) {
    assertThatThrownBy(() -> pool(url, property))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(message);
  }
}
