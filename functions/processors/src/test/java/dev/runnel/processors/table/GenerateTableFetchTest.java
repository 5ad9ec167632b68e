package dev.runnel.processors.table;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.api.FlowFile;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import dev.runnel.processors.database.TestDatabases;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GenerateTableFetchTest extends TableTest {
  private static final String[] EVENTS = {
    "CREATE TABLE events (id INT PRIMARY KEY, seen INT, city VARCHAR(9))",
    "INSERT INTO events VALUES (1, 10, 'Xi''an'), (2, 20, 'b'), (3, 20, 'b'), (4, 30, 'b'), (5, 40, 'b'), (6, 50, 'b'), (7, NULL, 'b')"
  };

  private StepTester generate(String... properties) {
    return step(
        GenerateTableFetch.SPEC,
        "Columns to Return: id",
        "Partition Size: 2",
        String.join("\n", properties));
  }

  /** The ids on each page. */
  private List<String> fetch(Outcome pages) throws IOException {
    return step(ExecuteSQL.RECORD_SPEC, "Record Writer: out")
        .run(pages.all("success").toArray(FlowFile[]::new))
        .texts("success")
        .stream()
        .map(page -> page.lines().sorted().collect(joining()))
        .toList();
  }

  @OnEachDatabase
  void coversEachRowOnceThoughOthersChangeMeanwhile(TestDatabases kind) throws Exception {
    open(kind, EVENTS);
    StepTester step = generate("Table Name: events", "Maximum-value Columns: seen");

    Outcome pages = step.run("");
    database.execute("UPDATE events SET seen = 60 WHERE id = 1");

    assertThat(pages.all("success")).allMatch(page -> "4".equals(page.attribute("fragment.count")));
    assertThat(fetch(pages)).containsExactly("7", "23", "45", "6");
    assertThat(fetch(step.run(""))).containsExactly("1");
    assertThat(step.run("").relationships()).isEmpty();
  }

  @OnEachDatabase
  void pagesByThePrimaryKeyOrAChosenColumn(TestDatabases kind) throws Exception {
    open(kind, EVENTS);

    assertThat(fetch(generate("Table Name: events").run("")))
        .containsExactly("12", "34", "56", "7");
    assertThat(
            fetch(
                generate(
                        "Table Name: events",
                        "Maximum-value Columns: seen",
                        "Column for Value Partitioning: id")
                    .run("")))
        .containsExactly("12", "34", "56", "7");
  }

  @OnEachDatabase
  void letsNoAttributeChangeAQuery(TestDatabases kind) throws Exception {
    open(kind, EVENTS);
    StepTester step =
        generate(
            "Table Name: ${table}",
            "Maximum-value Columns: id",
            "Additional WHERE clause: city = '${city}'");

    assertThat(fetch(step.run("", Map.of("table", "events", "city", "b"))))
        .containsExactly("23", "45", "67");
    assertThat(fetch(step.run("", Map.of("table", "events", "city", "Xi'an"))))
        .containsExactly("1");
    assertThat(step.run("", Map.of("table", "events", "city", "' OR ''='")).relationships())
        .isEmpty();
    assertThat(
            step.run("", Map.of("table", "events WHERE 1 = 1 --"))
                .only("failure")
                .attribute("error.code"))
        .isEqualTo("not-a-name");
  }

  @Test
  void sendsAnEmptyFlowFileForNoRowsIfAsked() throws Exception {
    open(TestDatabases.H2, EVENTS[0]);

    assertThat(
            generate("Table Name: events", "Output Empty FlowFile on Zero Results: true")
                .run("")
                .text("success"))
        .isEmpty();
  }
}
