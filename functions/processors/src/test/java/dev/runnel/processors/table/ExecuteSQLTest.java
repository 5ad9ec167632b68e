package dev.runnel.processors.table;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.FlowFile;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import dev.runnel.processors.database.TestDatabases;
import dev.runnel.processors.format.AvroReader;
import dev.runnel.processors.format.ConvertRecord;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExecuteSQLTest extends TableTest {
  private static final String[] CITIES = {
    "CREATE TABLE cities (id INT PRIMARY KEY, name VARCHAR(20))",
    "INSERT INTO cities VALUES (1, 'Xi''an'), (2, '北京'), (3, NULL)"
  };

  private StepTester execute(String... properties) {
    return step(ExecuteSQL.RECORD_SPEC, "Record Writer: out", String.join("\n", properties));
  }

  @OnEachDatabase
  void bindsAttributesAsValues(TestDatabases kind) throws Exception {
    open(kind, CITIES);
    StepTester step = execute("SQL Query: SELECT * FROM cities WHERE name = '${city}'");

    FlowFile found = step.run("", Map.of("city", "Xi'an")).only("success");
    assertThat(found.content().text()).isEqualTo("1|Xi'an\n");
    assertThat(found.attributes().toMap())
        .containsEntry("executesql.row.count", "1")
        .containsEntry("city", "Xi'an")
        .doesNotContainKey("fragment.index");
    assertThat(step.run("", Map.of("city", "' OR ''='")).only("success").attribute("record.count"))
        .isEqualTo("0");
  }

  @OnEachDatabase
  void runsContentWithItsArgumentsAndCutsTheResult(TestDatabases kind) throws Exception {
    open(kind, CITIES);
    Map<String, String> arguments = Map.of("sql.args.1.type", "4", "sql.args.1.value", "0");

    Outcome whole =
        execute("Max Rows Per Flow File: 2")
            .run("SELECT id FROM cities WHERE id > ? ORDER BY id", arguments);
    assertThat(whole.texts("success")).containsExactly("1\n2\n", "3\n");
    assertThat(whole.all("success"))
        .extracting(
            part -> part.attribute("fragment.index") + "/" + part.attribute("fragment.count"))
        .containsExactly("0/2", "1/2");

    Outcome early =
        execute("Max Rows Per Flow File: 1", "Output Batch Size: 2")
            .run("SELECT id FROM cities ORDER BY id");
    assertThat(early.texts("success")).containsExactly("1\n", "2\n", "3\n");
    assertThat(early.all("success")).allMatch(part -> part.attribute("fragment.count") == null);
  }

  @OnEachDatabase
  void runsStatementsAroundTheQueryInOneTransactionIfAsked(TestDatabases kind) throws Exception {
    open(kind, CITIES);
    StepTester step =
        execute(
            "Set Auto Commit: false",
            "SQL Pre-Query: INSERT INTO cities VALUES (4, 'a;b'); DELETE FROM cities WHERE id < 4",
            "SQL Post-Query: UPDATE cities SET id = ${id}");

    FlowFile failed = step.run("SELECT nothing FROM cities", Map.of("id", "5")).only("failure");
    assertThat(failed.attribute("executesql.error.message")).containsIgnoringCase("nothing");
    assertThat(database.rows("SELECT id FROM cities")).hasSize(3);

    assertThat(step.run("SELECT * FROM cities", Map.of("id", "5")).text("success"))
        .isEqualTo("4|a;b\n");
    assertThat(database.rows("SELECT id FROM cities")).containsExactly("5");
  }

  @OnEachDatabase
  void runsAStatementThatGivesNoResult(TestDatabases kind) throws Exception {
    open(kind, CITIES);

    assertThat(
            step(ExecuteSQL.SPEC)
                .run("DELETE FROM cities WHERE id = 1")
                .only("success")
                .attribute("executesql.row.count"))
        .isEqualTo("0");
    assertThat(
            step(ExecuteSQL.SPEC, "Content Output Strategy: Original")
                .run("DELETE FROM cities WHERE id = 2")
                .text("success"))
        .startsWith("DELETE");
    assertThat(database.rows("SELECT id FROM cities")).containsExactly("3");
  }

  @Test
  void writesAvroThatKeepsTypesIfAsked() throws Exception {
    open(TestDatabases.POSTGRESQL);
    StepTester step =
        step(ExecuteSQL.SPEC, "Use Avro Logical Types: true", "Compression Format: DEFLATE");
    StepTester read =
        serve(StepTester.of(ConvertRecord.SPEC, "Record Reader: avro\nRecord Writer: out"))
            .service("avro", AvroReader.SPEC, "");

    FlowFile avro =
        step.run(
                "SELECT DATE '2000-01-01' AS \"my day\", TIMESTAMPTZ '2021-08-25 01:21:50.123456Z', 1.50::numeric(4, 2)")
            .only("success");
    assertThat(read.run(avro).text("success"))
        .isEqualTo("2000-01-01|2021-08-25T01:21:50.123456Z|1.50\n");
    assertThat(step.run("SELECT 1.25::numeric AS n").only("failure").attribute("error.field"))
        .isEqualTo("n");
    assertThat(step.run("SELECT 1 AS n, 2 AS n").only("failure").attribute("error.code"))
        .isEqualTo("repeated-field");
  }

  /** A driver that read the whole result first would meet the fault before any row went on. */
  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MYSQL", "MARIADB"})
  void streamsItsResult(TestDatabases kind) throws Exception {
    open(
        kind,
        "CREATE TABLE n (i INT PRIMARY KEY)",
        "INSERT INTO n VALUES "
            + IntStream.range(0, 5000).mapToObj(i -> "(" + i + ")").collect(joining(",")));
    String failsAtTheEnd =
        "SELECT i, (SELECT m.i FROM n m WHERE m.i < 2 AND n.i = 4999) AS j FROM n ORDER BY i";

    Outcome early =
        execute("Max Rows Per Flow File: 1000", "Output Batch Size: 1").run(failsAtTheEnd);
    assertThat(early.relationships()).containsExactly("success", "failure");
    assertThat(execute("Max Rows Per Flow File: 1000").run(failsAtTheEnd).relationships())
        .containsExactly("failure");
  }

  @Test
  void runsWhatPostgresRefusesInATransaction() throws Exception {
    open(TestDatabases.POSTGRESQL, CITIES);

    assertThat(execute().run("VACUUM cities").relationships()).containsExactly("success");
  }

  @Test
  void refusesAtLoadAStatementThatAnAttributeWouldWrite() throws Exception {
    open(TestDatabases.H2);

    assertThatThrownBy(execute("SQL Query: ${sql}")::step).isInstanceOf(ConfigException.class);
    assertThatThrownBy(execute("SQL Pre-Query: ${sql}")::step).isInstanceOf(ConfigException.class);
  }
}
