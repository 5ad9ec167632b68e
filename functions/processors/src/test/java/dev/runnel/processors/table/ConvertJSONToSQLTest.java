package dev.runnel.processors.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.api.FlowFile;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import dev.runnel.processors.database.TestDatabases;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConvertJSONToSQLTest extends TableTest {
  private static final String ORDERS =
      "CREATE TABLE orders (id BIGINT PRIMARY KEY, order_note VARCHAR(30), total DECIMAL(22, 2), placed DATETIME(6), due DATE, paid BOOLEAN, raw BYTES)";

  private StepTester convert(String type) {
    return step(ConvertJSONToSQL.SPEC, "Table Name: orders", "Statement Type: " + type);
  }

  private void apply(String type, String json) throws IOException {
    Outcome statements = convert(type).run(json, Map.of("sql.args.8.type", "stale"));
    assertThat(
            step(ExecuteSQL.SPEC)
                .run(statements.all("sql").toArray(FlowFile[]::new))
                .relationships())
        .containsExactly("success");
  }

  @OnEachDatabase
  void writesStatementsThatStoreEveryValue(TestDatabases kind) throws Exception {
    open(kind, ORDERS);

    apply(
        "INSERT",
        """
        [{"id": 228930314431312345, "orderNote": "Xi'an", "total": 12345678901234567890.5, "placed": "2021-08-25 09:21:50.123456",
          "due": "2000-01-01", "paid": true, "raw": "\\u00ff"},
         {"id": 2, "order_note": null, "total": null, "placed": null, "due": null, "paid": null, "raw": null}, {"id": 3}]""");
    apply("UPDATE", "\uFEFF{\"order_note\": {\"a\": [1.50, \"b\"]}, \"id\": 2}");
    apply("DELETE", "{\"id\": 3, \"total\": null}");
    apply("UPSERT", "{\"id\": 2, \"paid\": false}");

    assertThat(
            step(ExecuteSQL.RECORD_SPEC, "Record Writer: out")
                .run("SELECT * FROM orders ORDER BY id")
                .text("success")
                .lines())
        .containsExactly(
            "2|{\"a\":[1.50,\"b\"]}|null|null|null|false|null",
            "228930314431312345|Xi'an|12345678901234567890.50|2021-08-25 09:21:50.123456|2000-01-01|true|ff");
  }

  @Test
  void describesItsStatementsAsFragments() throws Exception {
    open(TestDatabases.POSTGRESQL, ORDERS);

    Outcome outcome = convert("INSERT").run("[{\"id\": 1}, {\"id\": 2}]");

    assertThat(outcome.texts("sql")).containsOnly("INSERT INTO \"orders\" (\"id\") VALUES (?)");
    assertThat(outcome.all("sql").getLast().attributes().toMap())
        .containsAllEntriesOf(
            Map.of(
                "sql.table",
                "orders",
                "sql.args.1.type",
                "-5",
                "sql.args.1.value",
                "2",
                "fragment.index",
                "1",
                "fragment.count",
                "2"));
    assertThat(outcome.only("original").attribute("fragment.count")).isEqualTo("2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[{\"id\": 1}, {\"id\": 1.5}]",
        "[{\"id\": 1}, 2]",
        "[{\"id\": 1}, {\"id\"",
        "{\"id\": 1, \"total\": 1e999999999}"
      })
  void sendsNothingButTheFailureForBadInput(String json) throws Exception {
    open(TestDatabases.H2, ORDERS);

    assertThat(convert("INSERT").run(json).relationships()).containsExactly("failure");
  }
}
