package dev.runnel.processors.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.UnavailableException;
import dev.runnel.api.testing.StepTester;
import dev.runnel.processors.database.TestDatabases.Scratch;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PutSQLOutageTest {
  private static StepTester putSql(String url) {
    return StepTester.of(PutSQL.SPEC, "JDBC Connection Pool: db")
        .service(
            "db",
            DBCPConnectionPool.SPEC,
            "Max Total Connections: 1\nDatabase Connection URL: " + url);
  }

  @ParameterizedTest
  @EnumSource(names = "H2", mode = EnumSource.Mode.EXCLUDE)
  void blamesNoDataForALostConnectionAndGoesOnAfterIt(TestDatabases kind) throws Exception {
    try (Scratch database = kind.create();
        Relay relay = new Relay(database.url());
        StepTester step = putSql(relay.url())) {
      step.run("CREATE TABLE t (n INT)");
      relay.cut();

      assertThatThrownBy(() -> step.run("INSERT INTO t VALUES (1)"))
          .isInstanceOf(UnavailableException.class);

      relay.restore();
      step.run("INSERT INTO t VALUES (1)");
      assertThat(database.rows("SELECT n FROM t")).containsExactly("1");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "POSTGRESQL, SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY",
    "MARIADB, SET SESSION TRANSACTION READ ONLY"
  })
  void leavesAReadOnlySessionForANewOne(TestDatabases kind, String readOnly) throws Exception {
    try (Scratch database = kind.create();
        StepTester step = putSql(database.url())) {
      database.execute("CREATE TABLE t (n INT)");
      step.run(readOnly).only("success");

      assertThatThrownBy(() -> step.run("INSERT INTO t VALUES (1)"))
          .isInstanceOf(UnavailableException.class);
      assertThat(step.run("INSERT INTO t VALUES (1)").relationships()).containsExactly("success");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "40P01, 0, UnavailableException",
    "40001, 1213, UnavailableException",
    "53100, 0, UnavailableException",
    "57P01, 0, UnavailableException",
    "HY000, 1114, UnavailableException",
    "HY000, 1290, UnavailableException",
    "42501, 0, RetryException",
    "42000, 1142, RetryException",
    "XX000, 0, RetryException"
  })
  void retriesWhatIsNotTheFaultOfTheData(String state, int code, String expected) {
    assertThat(SqlFaults.translate(new SQLException("no", state, code)).getClass().getSimpleName())
        .isEqualTo(expected);
  }
}
