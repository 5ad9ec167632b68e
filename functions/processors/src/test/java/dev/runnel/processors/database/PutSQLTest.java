package dev.runnel.processors.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.BatchProcessor;
import dev.runnel.api.FlowFile;
import dev.runnel.api.RetryException;
import dev.runnel.api.UnavailableException;
import dev.runnel.api.content.Content;
import dev.runnel.api.content.SqlContent;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import dev.runnel.processors.database.TestDatabases.Scratch;
import dev.runnel.processors.text.ReplaceText;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(TestDatabases.class)
class PutSQLTest {
  private static final String INSERT = "SQL Statement: INSERT INTO t VALUES ('${id}', '${name}')\n";

  @Parameter TestDatabases kind;
  private Scratch database;
  private StepTester step;

  @BeforeEach
  void createTable() throws SQLException {
    database = kind.create();
    database.execute("CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR(40) NOT NULL)");
  }

  @AfterEach
  void dropTable() throws IOException, SQLException {
    step.close();
    database.close();
  }

  private StepTester putSql(String properties) {
    step = database.serve(StepTester.of(PutSQL.SPEC, "JDBC Connection Pool: db\n" + properties));
    return step;
  }

  private static FlowFile row(Object id, String name) {
    return FlowFile.of(Content.empty(), Map.of("id", id.toString(), "name", name));
  }

  private static FlowFile sql(String statement) {
    return FlowFile.of(Content.of(statement));
  }

  private static FlowFile fragment(int index, int count, String statement) {
    return sql(statement)
        .withAttribute("fragment.identifier", "a")
        .withAttribute("fragment.index", Integer.toString(index))
        .withAttribute("fragment.count", Integer.toString(count));
  }

  private List<String> stored() throws SQLException {
    return database.rows("SELECT * FROM t ORDER BY id");
  }

  @Test
  void storesWhatReplaceTextMadeAsItWasTyped() throws Exception {
    StepTester template =
        StepTester.of(
                ReplaceText.SPEC, "Replacement Value: INSERT INTO t VALUES('${'id'}','${'name'}')")
            .feedingSql();
    FlowFile[] statements =
        template
            .run(row(1, "Xi'an"), row(2, "'); DROP TABLE t; --"), row(3, "北京\\ $1 ?"), row(4, ""))
            .all("success")
            .stream()
            .map(made -> ((SqlContent) made.content()).bind(made))
            .toArray(FlowFile[]::new);

    assertThat(putSql("").run(statements).all("success")).hasSize(4);
    assertThat(stored()).containsExactly("1|Xi'an", "2|'); DROP TABLE t; --", "3|北京\\ $1 ?", "4|");
  }

  @Test
  void storesNinetyNineRowsWhenOneOfAHundredIsBad() throws Exception {
    FlowFile[] rows =
        IntStream.range(0, 100)
            .mapToObj(i -> row(i == 57 ? 3 : i, "n" + i))
            .toArray(FlowFile[]::new);

    Outcome outcome = putSql(INSERT).run(rows);

    assertThat(outcome.all("success")).hasSize(99);
    assertThat(outcome.only("failure").attributes().toMap())
        .containsEntry("name", "n57")
        .containsEntry("error.code", "constraint-violation")
        .containsKey("error.sql.state");
    assertThat(stored()).hasSize(99).contains("3|n3");
  }

  @Test
  void failsEachStatementThatCanNeverSucceed() throws Exception {
    Outcome outcome =
        putSql("")
            .run(
                sql("INSERT INTO t VALUES (1, 'a');"),
                sql("INSERT INTO t VALUES ('x', 'a')"),
                sql("INSERT INTO t VALUES (2, '" + "long".repeat(20) + "')"),
                sql("INSERT INTO t (id) VALUES (2)"),
                sql("INSERT INTO t VALUES (2, 'open"),
                sql("INSERT INTO t VALUES (2, ?)"),
                sql("INSERT INTO t VALUES (2)"),
                sql("INSERT INTO missing VALUES (1)"),
                sql("UPDATE t SET missing = 1"),
                sql("hello"),
                sql(" "),
                sql("\uFEFFINSERT INTO t VALUES (2, 'b')"));

    assertThat(outcome.all("failure")).hasSize(10);
    assertThat(stored()).containsExactly("1|a", "2|b");
  }

  @Test
  void runsDifferentStatementsInTheirOrderAndNeverTwice() throws Exception {
    Outcome outcome =
        putSql("")
            .run(
                sql("INSERT INTO t VALUES (1, 'a')"),
                sql("UPDATE t SET name = CONCAT(name, 'b') -- a comment"),
                sql("CREATE TABLE u (n INT)"),
                sql("UPDATE t SET name = CONCAT(name, ';c')"),
                sql("INSERT INTO t VALUES (1, 'again')"));

    assertThat(outcome.all("failure")).hasSize(1);
    assertThat(stored()).containsExactly("1|ab;c");
  }

  @Test
  void letsEachRowSeeTheOnesBeforeIt() throws Exception {
    putSql("SQL Statement: INSERT INTO t VALUES ((SELECT COUNT(*) FROM t AS old), '${name}')")
        .run(row(0, "a"), row(0, "b"), row(0, "c"));

    assertThat(stored()).containsExactly("0|a", "1|b", "2|c");
  }

  @Test
  void upsertsOneKeySeveralTimesInABatch() throws Exception {
    String upsert =
        switch (kind) {
          case POSTGRESQL ->
              INSERT.strip() + " ON CONFLICT (id) DO UPDATE SET name = EXCLUDED.name";
          case MYSQL, MARIADB -> INSERT.strip() + " ON DUPLICATE KEY UPDATE name = '${name}'";
          case H2 -> INSERT.replace("INSERT", "MERGE");
        };

    putSql(upsert + "\nRollback On Failure: true").run(row(1, "a"), row(1, "b"), row(1, "c"));

    assertThat(stored()).containsExactly("1|c");
  }

  @Test
  void fitsTextAndBareValuesToTheirColumns() throws Exception {
    database.execute(
        "CREATE TABLE u (a TIMESTAMP, b TIMESTAMP, d DATE, n DECIMAL(30, 2), z INT, s VARCHAR(9))");
    putSql(
        "SQL Statement: INSERT INTO u VALUES ('${at}', TIMESTAMP '${at}', DATE '${day}', ${n},"
            + " ${none}, CONCAT('${none}', '!'))");

    step.run(
            "",
            Map.of(
                "at",
                "2018-11-27 08:46:00",
                "day",
                "2000-01-01",
                "n",
                "12345678901234567890.25",
                "none",
                "NULL"))
        .only("success");

    assertThat(database.rows("SELECT * FROM u"))
        .containsExactly(
            "2018-11-27 08:46:00|2018-11-27 08:46:00|2000-01-01|12345678901234567890.25|null|NULL!");
  }

  @Test
  void commitsFragmentsTogetherInTheOrderOfTheirIndexes() throws Exception {
    FlowFile update = fragment(10, 2, "UPDATE t SET name = 'b'");
    putSql("").run(update, fragment(9, 2, "INSERT INTO t VALUES (1, 'a')"));

    assertThat(stored()).containsExactly("1|b");
    assertThat(((BatchProcessor) step.step()).groupOf(update))
        .contains(new BatchProcessor.Group("a", 2, Duration.ofMinutes(10)));
  }

  @Test
  void commitsNoFragmentIfOneIsBadOrRepeated() throws Exception {
    FlowFile first = fragment(0, 2, "INSERT INTO t VALUES (1, 'a')");

    assertThat(
            putSql("").run(first, fragment(1, 2, "INSERT INTO t VALUES (1, 'b')")).all("failure"))
        .hasSize(2);
    assertThat(step.run(first, fragment(0, 2, "INSERT INTO t VALUES (2, 'b')")).all("failure"))
        .hasSize(2);
    assertThat(stored()).isEmpty();
  }

  @Test
  void holdsEverythingBackWithRollbackOnFailure() throws Exception {
    assertThatThrownBy(
            () -> putSql(INSERT + "Rollback On Failure: true").run(row(1, "a"), row(1, "b")))
        .isInstanceOf(UnavailableException.class);
    assertThat(stored()).isEmpty();
  }

  @Test
  void givesEachFlowFileItsGeneratedKey() throws Exception {
    String counter = kind == TestDatabases.POSTGRESQL ? "SERIAL" : "INT AUTO_INCREMENT";
    database.execute("CREATE TABLE u (name VARCHAR(9), id " + counter + " PRIMARY KEY)");

    Outcome outcome =
        putSql(
                "SQL Statement: INSERT INTO u (name) VALUES ('${name}')\nObtain Generated Keys: true")
            .run(row(0, "a"), row(0, "b"));

    assertThat(outcome.all("success"))
        .extracting(done -> done.attribute("sql.generated.key"))
        .containsExactly("1", "2");
  }

  @Test
  void waitsForATableThatWasThereBefore() throws Exception {
    putSql(INSERT).run(row(1, "a"));
    database.execute("ALTER TABLE t RENAME TO away");

    assertThatThrownBy(() -> step.run(row(2, "b"))).isInstanceOf(RetryException.class);

    database.execute("ALTER TABLE away RENAME TO t");
    step.run(row(2, "b"));
    assertThat(stored()).containsExactly("1|a", "2|b");
  }

  @Test
  void refusesAStatementTakenFromAnAttribute() {
    assertThatThrownBy(putSql("SQL Statement: ${sql}")::step)
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("raw-sql: true");
  }

  @Test
  void runsAStatementFromAnAttributeWhenRawSqlIsAllowed() throws Exception {
    putSql("SQL Statement: ${sql}\nDatabase Session AutoCommit: true")
        .allowingRawSql()
        .run(
            "",
            Map.of(
                "sql",
                "INSERT INTO t VALUES (?, '?')",
                "sql.args.1.type",
                "4",
                "sql.args.1.value",
                "7"));

    assertThat(stored()).containsExactly("7|?");
  }
}
