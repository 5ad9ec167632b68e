package dev.runnel.processors.table;

import static dev.runnel.processors.table.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.FlowFile;
import dev.runnel.api.RetryException;
import dev.runnel.api.UnavailableException;
import dev.runnel.api.testing.StepTester;
import dev.runnel.processors.database.DBCPConnectionPool;
import dev.runnel.processors.database.Relay;
import dev.runnel.processors.database.TestDatabases;
import dev.runnel.records.schema.Struct;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PutDatabaseRecordTest extends TableTest {
  private static final String PEOPLE =
      "CREATE TABLE people (id INT PRIMARY KEY, full_name VARCHAR(8) NOT NULL, age INT)";

  private StepTester put(String type, String... more) {
    return step(
        PutDatabaseRecord.SPEC,
        "Record Reader: in",
        "Table Name: people",
        "Statement Type: " + type,
        String.join("\n", more));
  }

  private List<String> people() throws SQLException {
    return database.rows("SELECT * FROM people ORDER BY id");
  }

  @OnEachDatabase
  void appliesEachKindOfChange(TestDatabases kind) throws Exception {
    open(kind, PEOPLE);
    StepTester step = put("Use statement.type Attribute");

    input.set(
        "AGE fullName id surplus",
        row("6", "Xi'an", 1, "x"),
        row(null, "北京", 2L, "y"),
        row(9, "c", 3, "z"));
    assertThat(step.run("original", Map.of("statement.type", "insert")).text("success"))
        .isEqualTo("original");
    assertThat(people()).containsExactly("1|Xi'an|6", "2|北京|null", "3|c|9");

    input.set("id age", row(1, 7));
    step.run("", Map.of("statement.type", "UPDATE")).only("success");
    input.set("id full_name", row(3, "C"), row(4, "d"), row(4, "D"));
    step.run("", Map.of("statement.type", "UPSERT")).only("success");
    input.set("id full_name", row(1, "ignored"), row(5, "e"), row(5, "ignored"));
    step.run("", Map.of("statement.type", "INSERT_IGNORE")).only("success");
    input.set("id age", row(2, null), row(3, null));
    step.run("", Map.of("statement.type", "DELETE")).only("success");

    assertThat(people()).containsExactly("1|Xi'an|7", "3|C|9", "4|D|null", "5|e|null");
    assertThat(step.run("").only("failure").attribute("error.code"))
        .isEqualTo("bad-statement-type");
  }

  @OnEachDatabase
  void commitsNothingWhenARowBreaksAConstraintAndNamesItsLine(TestDatabases kind) throws Exception {
    open(kind, PEOPLE);
    StepTester step = put("INSERT");
    List<Object[]> rows =
        new ArrayList<>(IntStream.range(0, 350).mapToObj(i -> row(i, "n")).toList());

    rows.set(270, row(270, null));
    input.set("id fullName", 100, rows);
    FlowFile failed = step.run("original").only("failure");
    assertThat(failed.content().text()).isEqualTo("original");
    assertThat(failed.attributes().toMap())
        .containsEntry("error.line", "271")
        .containsEntry("error.field", "fullName");

    rows.set(270, row(5, "again"));
    assertThat(step.run("").only("failure").attributes().toMap())
        .containsEntry("error.line", "271")
        .containsEntry("error.code", "constraint-violation");
    assertThat(people()).isEmpty();

    rows.set(270, row(270, "mended"));
    step.run("").only("success");
    assertThat(people()).hasSize(350);
  }

  @OnEachDatabase
  void commitsNothingWhenALateValueDoesNotConvert(TestDatabases kind) throws Exception {
    open(kind, PEOPLE);
    StepTester step = put("INSERT");
    input.set(
        "id full_name age",
        20,
        IntStream.range(0, 400).mapToObj(i -> row(i, "n", i == 399 ? 18.9 : 1)).toList());

    assertThat(step.run("").only("failure").attribute("error.message"))
        .startsWith("line 400, field \"age\": \"18.9\"");
    input.set("id full_name", row(1, "next"));
    step.run("").only("success");
    assertThat(people()).containsExactly("1|next|null");
  }

  @OnEachDatabase
  void ignoresOnlyRowsThatExistAndNeverBadValues(TestDatabases kind) throws Exception {
    open(kind, PEOPLE);
    input.set("id full_name", row(1, "a"), row(2, null));

    assertThat(put("INSERT_IGNORE").run("").only("failure").attribute("error.line")).isEqualTo("2");
    assertThat(people()).isEmpty();
  }

  @OnEachDatabase
  void upsertsByKeysThatHaveNoUniqueIndex(TestDatabases kind) throws Exception {
    open(kind, "CREATE TABLE people (id INT, age INT)", "INSERT INTO people VALUES (1, 1)");
    input.set("id age", row(1, 10), row(2, 2), row(2, 20));

    assertThat(put("UPSERT").run("").only("failure").attribute("error.message"))
        .contains("no primary key");
    put("UPSERT", "Update Keys: ID").run("").only("success");
    assertThat(people()).containsExactly("1|10", "2|20");

    put("DELETE", "Delete Keys: id").run("").only("success");
    assertThat(people()).isEmpty();
  }

  @OnEachDatabase
  void reportsFieldsAndColumnsWithoutAMatch(TestDatabases kind) throws Exception {
    open(kind, PEOPLE);

    input.set("id age", row(1, 2));
    assertThat(put("INSERT").run("").only("failure").attribute("error.code"))
        .isEqualTo("unmatched-column");
    input.set("id full_name agee", row(1, "a", 2));
    assertThat(
            put("INSERT", "Unmatched Field Behavior: Fail on Unmatched Fields")
                .run("")
                .only("failure")
                .attribute("error.message"))
        .containsPattern("(?i)did you mean \"age\"");
    input.set("id full_name fullName", row(1, "a", "b"));
    assertThat(put("INSERT").run("").only("failure").attribute("error.code"))
        .isEqualTo("ambiguous-field");
    input.set("other", row(1));
    assertThat(put("DELETE").run("").only("failure").attribute("error.code"))
        .isEqualTo("no-matching-fields");
  }

  @OnEachDatabase
  void takesATableNameFromAnAttributeOnlyAsAName(TestDatabases kind) throws Exception {
    open(kind, PEOPLE, "CREATE TABLE peop_e (id INT)");
    StepTester step =
        step(
            PutDatabaseRecord.SPEC,
            "Record Reader: in",
            "Table Name: ${table}",
            "Statement Type: INSERT");
    input.set("id full_name", row(1, "a"));

    for (String name : List.of("people; DROP TABLE people", "peo%", "people\" --", "", "a.b.c.d")) {
      assertThat(step.run("", Map.of("table", name)).only("failure").attribute("error.code"))
          .isIn("no-such-table", "bad-table-name");
    }
    step.run("", Map.of("table", "peop_e")).only("success");
    assertThat(people()).isEmpty();
    assertThat(database.rows("SELECT * FROM peop_e")).containsExactly("1");
  }

  @OnEachDatabase
  void followsTheTableAsItChanges(TestDatabases kind) throws Exception {
    open(kind, PEOPLE);
    StepTester step = put("UPSERT");
    input.set("id full_name city", row(1, "a", "Oslo"));
    step.run("").only("success");

    database.execute("ALTER TABLE people ADD city VARCHAR(9)");
    step.run("").only("success");
    assertThat(people()).containsExactly("1|a|null|Oslo");

    database.execute("DROP TABLE people");
    assertThatThrownBy(() -> step.run("")).isInstanceOf(RetryException.class);
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MYSQL"})
  void waitsOutAnOutage(TestDatabases kind) throws Exception {
    open(kind, PEOPLE);
    try (Relay relay = new Relay(database.url())) {
      StepTester step =
          put("INSERT")
              .service("db", DBCPConnectionPool.SPEC, "Database Connection URL: " + relay.url());
      input.set("id full_name", row(1, "a"));
      step.run("").only("success");

      relay.cut();
      input.set("id full_name", row(2, "b"));
      assertThatThrownBy(() -> step.run("")).isInstanceOf(UnavailableException.class);
      relay.restore();
      step.run("").only("success");
      assertThat(people()).hasSize(2);
    }
  }

  @OnEachDatabase
  void appliesChangeEventsInOrder(TestDatabases kind) throws Exception {
    open(kind, PEOPLE);
    StepTester step =
        put(
            "Use Record Path",
            "Statement Type Record Path: /op",
            "Data Record Path: /row",
            "Delete Keys: id");
    BiFunction<Integer, String, Struct> person =
        (id, name) -> new Struct(Rows.schema("id full_name"), row(id, name));
    List<Object[]> events = new ArrayList<>();
    IntStream.range(0, 20).forEach(id -> events.add(row("c", person.apply(id, "new"))));
    IntStream.range(2, 20).forEach(id -> events.add(row("d", person.apply(id, null))));
    events.add(row("u", List.of(person.apply(0, "first"), person.apply(0, "second"))));
    events.add(row("INSERT", person.apply(2, "back")));

    input.set("op row", 100, events);
    step.run("").only("success");
    assertThat(people()).containsExactly("0|second|null", "1|new|null", "2|back|null");

    input.set("op row", row("d", person.apply(0, null)), row("u", null));
    assertThat(step.run("").only("failure").attribute("error.message"))
        .startsWith("line 2: /row selects nothing");
    assertThat(people()).hasSize(3);
  }

  @Test
  void holdsBadDataBackIfAsked() throws Exception {
    open(TestDatabases.H2, PEOPLE);
    input.set("id full_name", row(1, null));

    assertThatThrownBy(() -> put("INSERT", "Rollback On Failure: true").run(""))
        .isInstanceOf(UnavailableException.class);
  }

  @Test
  void obeysPostgresRulesThatCopyWouldSkip() throws Exception {
    open(
        TestDatabases.POSTGRESQL,
        PEOPLE,
        "CREATE TABLE seen (id INT)",
        "CREATE RULE divert AS ON INSERT TO people DO INSTEAD INSERT INTO seen VALUES (NEW.id)");
    input.set("id full_name", 100, IntStream.range(0, 20).mapToObj(i -> row(i, "n")).toList());

    put("INSERT").run("").only("success");
    assertThat(people()).isEmpty();
    assertThat(database.rows("SELECT * FROM seen")).hasSize(20);
  }

  @Test
  void upsertsKeysThatOnlyTheDatabaseTakesForEqual() throws Exception {
    open(TestDatabases.POSTGRESQL, "CREATE TABLE people (id CHAR(3) PRIMARY KEY, age INT)");
    input.set("id age", row("a", 1), row("a ", 2));

    put("UPSERT").run("").only("success");
    assertThat(people()).containsExactly("a  |2");
  }

  @Test
  void storesThroughASink() throws Exception {
    open(TestDatabases.H2, PEOPLE);
    StepTester step =
        serve(StepTester.of(PutRecord.SPEC, "Record Reader: in\nRecord Destination Service: sink"))
            .service(
                "sink",
                DatabaseRecordSink.SPEC,
                "Database Connection Pooling Service: db\nTable Name: people\nStatement Type: UPSERT");
    input.set("id full_name", row(1, "a"), row(1, "b"));

    step.run("").only("success");
    assertThat(people()).containsExactly("1|b|null");
  }
}
