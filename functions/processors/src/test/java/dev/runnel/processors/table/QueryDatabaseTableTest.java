package dev.runnel.processors.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Relationship;
import dev.runnel.api.Source;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import dev.runnel.processors.database.TestDatabases;
import dev.runnel.records.BadDataException;
import java.io.IOException;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class QueryDatabaseTableTest extends TableTest {
  private static final String[] EVENTS = {
    "CREATE TABLE events (id INT PRIMARY KEY, seen DATETIME(6))",
    """
    INSERT INTO events VALUES (1, '2021-03-14 02:30:00.000001'), (2, '2021-03-14 02:30:00.000002'),
      (3, '2021-03-14 02:30:00.000002'), (4, '2021-03-14 02:30:00.000002'), (5, '2021-03-14 02:30:00.000003'), (6, NULL)"""
  };

  private StepTester source(String... properties) {
    return step(
        QueryDatabaseTable.RECORD_SPEC,
        "Record Writer: out",
        "Table Name: events",
        String.join("\n", properties));
  }

  private static List<String> ids(Outcome outcome) {
    return outcome.texts("success").stream()
        .flatMap(String::lines)
        .map(line -> line.split("\\|", -1)[0])
        .toList();
  }

  @OnEachDatabase
  void fetchesEachRowOnceAcrossRestarts(TestDatabases kind) throws Exception {
    open(kind, EVENTS);
    StepTester step = source("Maximum-value Columns: seen");

    Outcome first = step.poll();
    assertThat(ids(first)).containsExactlyInAnyOrder("1", "2", "3", "4", "5", "6");
    assertThat(first.only("success").attributes().toMap())
        .containsEntry("maxvalue.seen", "2021-03-14 02:30:00.000003")
        .containsEntry("querydbtable.row.count", "6")
        .containsEntry("tablename", "events");
    step.close();
    assertThat(step.poll().relationships()).isEmpty();

    database.execute("INSERT INTO events VALUES (7, '2021-03-14 02:30:00.000004')");
    assertThat(ids(step.poll())).containsExactly("7");
  }

  @OnEachDatabase
  void losesNoRowWhicheverFlowFileIsTheLastToBeAcknowledged(TestDatabases kind) throws Exception {
    open(kind, EVENTS);
    StepTester step = source("Maximum-value Columns: seen", "Max Rows Per Flow File: 1");

    for (int acknowledged = 1; acknowledged < 6; acknowledged++) {
      step.state().clear();
      List<String> safe = pollUntilStopped(step, acknowledged);
      List<String> resumed = ids(step.poll());

      assertThat(Stream.concat(safe.stream(), resumed.stream()))
          .contains("1", "2", "3", "4", "5", "6");
      assertThat(resumed.size())
          .isLessThanOrEqualTo(acknowledged == 1 ? 6 : acknowledged < 5 ? 4 : 1);
    }
  }

  /** Gives the ids that were sent before the flow stopped. */
  private static List<String> pollUntilStopped(StepTester step, int arrivals) {
    List<String> sent = new ArrayList<>();
    Output output =
        new Output() {
          @Override
          public void send(Relationship relationship, FlowFile flowFile) throws IOException {
            if (sent.size() == arrivals) {
              throw new java.io.InterruptedIOException();
            }
            sent.add(flowFile.content().text().substring(0, 1));
          }

          @Override
          public void reject(Relationship relationship, FlowFile flowFile, BadDataException fault) {
            throw fault;
          }

          @Override
          public void remember(String key, String value) {
            step.state().put(key, value);
          }

          @Override
          public void whenAcknowledged(Action action) {}
        };
    assertThatThrownBy(() -> ((Source) step.step()).poll(arrival -> arrival.sendTo(output)))
        .isInstanceOf(java.io.InterruptedIOException.class);
    return sent;
  }

  @OnEachDatabase
  void endsAQueryOnlyBetweenDifferentValues(TestDatabases kind) throws Exception {
    open(kind, EVENTS);

    Outcome outcome =
        source(
                "Maximum-value Columns: seen",
                "Max Rows Per Flow File: 2",
                "Maximum Number of Fragments: 1")
            .poll();
    assertThat(ids(outcome)).containsExactlyInAnyOrder("1", "2", "3", "4", "5", "6");
    assertThat(outcome.all("success"))
        .extracting(part -> part.attribute("fragment.index"))
        .containsExactly("0", "1", "2", "0");
  }

  @OnEachDatabase
  void comparesSeveralColumnsInOrder(TestDatabases kind) throws Exception {
    open(
        kind,
        "CREATE TABLE events (id INT, part VARCHAR(9))",
        "INSERT INTO events VALUES (5, 'a''s')");
    StepTester step = source("Maximum-value Columns: part, id");
    step.poll();

    database.execute("INSERT INTO events VALUES (4, 'a''s'), (6, 'a''s'), (1, 'b')");
    assertThat(ids(step.poll())).containsExactly("6", "1");
    assertThat(ids(step.poll())).isEmpty();
  }

  @OnEachDatabase
  void startsWhereItIsTold(TestDatabases kind) throws Exception {
    open(kind, EVENTS);

    assertThat(
            ids(
                source(
                        "Maximum-value Columns: id",
                        "initial.maxvalue.id: 3",
                        "Additional WHERE clause: id = 1 OR id = 5")
                    .poll()))
        .containsExactly("5");
    assertThat(
            ids(
                source(
                        "Maximum-value Columns: n",
                        "initial.maxvalue.n: 50",
                        "Custom Query: SELECT id * 10 AS n FROM events;")
                    .poll()))
        .containsExactly("60");

    StepTester step =
        source(
            "Maximum-value Columns: id",
            "Initial Load Strategy: Start at Current Maximum Values",
            "Transaction Isolation Level: 8");
    assertThat(ids(step.poll())).isEmpty();
    database.execute("INSERT INTO events VALUES (7, NULL)");
    assertThat(ids(step.poll())).containsExactly("7");
  }

  @Test
  void keepsAMomentInTheHourThatComesTwice() throws Exception {
    open(
        TestDatabases.POSTGRESQL,
        "CREATE TABLE events (id INT, seen TIMESTAMPTZ)",
        "INSERT INTO events VALUES (1, '2021-10-31 00:45:00Z')");
    StepTester step =
        source("Maximum-value Columns: seen").clock(Clock.system(ZoneId.of("Europe/Berlin")));
    step.poll();

    database.execute("INSERT INTO events VALUES (2, '2021-10-31 01:15:00Z')");
    assertThat(step.poll().text("success")).isEqualTo("2|2021-10-31 02:15:00+01:00\n");
    assertThat(ids(step.poll())).isEmpty();
  }

  @Test
  void fetchesEverythingEachTimeWithoutAWatermark() throws Exception {
    open(TestDatabases.H2, EVENTS);
    StepTester step = step(QueryDatabaseTable.SPEC, "Table Name: events");
    step.poll();

    assertThat(step.poll().only("success").attributes().toMap())
        .containsEntry("querydbtable.row.count", "6")
        .containsEntry("mime.type", "application/avro-binary");
  }

  @Test
  void saysWhyItCannotKeepItsPlace() throws Exception {
    open(TestDatabases.H2, EVENTS);

    assertThatThrownBy(source("Maximum-value Columns: seen", "Columns to Return: id")::poll)
        .hasMessageContaining("Columns to Return");
    assertThatThrownBy(source("Maximum-value Columns: id", "initial.maxvalue.id: 0 OR 1")::poll)
        .hasMessageContaining("initial.maxvalue");
    StepTester fromTheFuture = source("Maximum-value Columns: id");
    fromTheFuture.state().put("version", "2");
    assertThatThrownBy(fromTheFuture::poll)
        .isInstanceOf(BadDataException.class)
        .hasMessageContaining("format 2");
  }
}
