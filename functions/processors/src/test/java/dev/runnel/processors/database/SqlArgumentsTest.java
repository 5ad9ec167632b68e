package dev.runnel.processors.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import dev.runnel.processors.database.TestDatabases.Scratch;
import java.io.IOException;
import java.time.Clock;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlArgumentsTest {
  private static Outcome insert(Scratch database, String type, String value, String format)
      throws IOException {
    Map<String, String> attributes = new HashMap<>();
    attributes.put("sql.args.1.type", type);
    attributes.put("sql.args.1.value", value);
    attributes.put("sql.args.1.format", format);
    attributes.values().removeIf(text -> text == null);
    try (StepTester step = database.serve(StepTester.of(PutSQL.SPEC, "JDBC Connection Pool: db"))) {
      return step.clock(Clock.system(ZoneId.of("Asia/Shanghai")))
          .run("INSERT INTO t VALUES (?)", attributes);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "POSTGRESQL, BIGINT, -5, 228930314431312345,, 228930314431312345",
    "POSTGRESQL, INT, 12, 6,, 6",
    "POSTGRESQL, INT, 4,,, null",
    "POSTGRESQL, BOOLEAN, 16, 1,, t",
    "POSTGRESQL, BYTEA, -2, cafe, hex, \\xcafe",
    "POSTGRESQL, BYTEA, -3, yv4=, base64, \\xcafe",
    "POSTGRESQL, DATE, 91, 2000-01-01,, 2000-01-01",
    "POSTGRESQL, DATE, 91, 946656000000,, 2000-01-01",
    "POSTGRESQL, TIME, 92, 08:46:01.250,, 08:46:01.25",
    "POSTGRESQL, TIMESTAMP, 93, 27/11/2018 08:46, dd/MM/yyyy HH:mm, 2018-11-27 08:46:00",
    "POSTGRESQL, TIMESTAMP, 93, 2018-11-27T00:46:00Z, ISO_INSTANT, 2018-11-27 08:46:00",
    "MYSQL, DATE, 91, 2000-01-01,, 2000-01-01",
    "MYSQL, DATETIME, 93, 2018-11-27 08:46:00.000,, 2018-11-27 08:46:00",
    "MARIADB, DATETIME, 93, 0,, 1970-01-01 08:00:00",
    "H2, DOUBLE PRECISION, 8, 116.4052887,, 116.4052887"
  })
  void storesAValueByItsTypeAndFormat(
      TestDatabases kind, String column, String type, String value, String format, String stored)
      throws Exception {
    try (Scratch database = kind.create()) {
      database.execute("CREATE TABLE t (v " + column + ")");

      insert(database, type, value, format).only("success");

      assertThat(database.rows("SELECT v FROM t")).containsExactly(stored);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "4, 18.9,, not a valid INTEGER",
    "16, yes,, not a valid BOOLEAN",
    "3, 1e999999999,, not a valid DECIMAL",
    "91, 2023-02-30,, not a valid DATE",
    "91, 30.02.2023, dd.MM.yyyy, not a real date",
    "-2, 北,, not a valid BINARY",
    "text, a,, sql.args.1.type is \"text\"",
    ", a,, sql.args.1.type is missing"
  })
  void failsAValueThatDoesNotFitItsType(String type, String value, String format, String message)
      throws Exception {
    try (Scratch database = TestDatabases.H2.create()) {
      database.execute("CREATE TABLE t (v VARCHAR)");

      assertThat(insert(database, type, value, format).only("failure").attribute("error.message"))
          .contains("sql.args.1.", message);
    }
  }
}
