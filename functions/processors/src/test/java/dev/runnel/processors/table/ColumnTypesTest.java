package dev.runnel.processors.table;

import static dev.runnel.processors.table.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.api.testing.StepTester;
import dev.runnel.processors.database.TestDatabases;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Values go into columns, and come out of them, unchanged or not at all. */
class ColumnTypesTest extends TableTest {
  private StepTester put(String... more) {
    return step(
        PutDatabaseRecord.SPEC,
        "Record Reader: in",
        "Table Name: t",
        "Statement Type: INSERT",
        String.join("\n", more));
  }

  private String fetched(String... more) throws IOException {
    return step(
            ExecuteSQL.RECORD_SPEC,
            "Record Writer: out",
            "SQL Query: SELECT * FROM t",
            String.join("\n", more))
        .run("")
        .text("success");
  }

  /** Stores the row once by itself and then in bulk, and expects every copy back the same. */
  private void assertRoundTrip(String names, Object[] row, String expected) throws IOException {
    StepTester put = put();
    for (int copies : List.of(1, 9)) {
      input.set(names, 100, Collections.nCopies(copies, row));
      put.run("").only("success");
    }
    assertThat(fetched().lines()).hasSize(10).containsOnly(expected);
  }

  @OnEachDatabase
  void keepsEveryDigitAndIgnoresTheHostsZone(TestDatabases kind) throws Exception {
    open(
        kind,
        "CREATE TABLE t (a BIGINT, b DECIMAL(22, 2), c DATE, d TIME(3), e DATETIME(6), f DATETIME(3), g DATETIME(0), h DOUBLE PRECISION, i BOOLEAN, j BYTES, k DATE)");

    assertRoundTrip(
        "a b c d e f g h i j k",
        row(
            "228930314431312345",
            "12345678901234567890.5",
            "2000-01-01",
            "23:59:00.5",
            "2021-03-14 02:30:00.123456",
            Instant.parse("2021-08-25T01:21:50.120Z"),
            "2021-08-25T01:00:00Z",
            116.4052887,
            "true",
            new byte[] {0, -1, 39, 92},
            LocalDate.of(1500, 2, 3)),
        "228930314431312345|12345678901234567890.50|2000-01-01|23:59:00.500|2021-03-14 02:30:00.123456|"
            + "2021-08-25 09:21:50.12|2021-08-25 09:00:00.0|116.4052887|true|00ff275c|1500-02-03");
    assertThat(fetched("Use Avro Logical Types: true")).contains("|2021-03-14T02:30:00.123456|");
  }

  @OnEachDatabase
  void refusesWhatTheDatabaseWouldRoundOrCut(TestDatabases kind) throws Exception {
    open(
        kind,
        "CREATE TABLE t (n DECIMAL(4, 2), moment DATETIME(0), clock TIME(0), born DATE, word VARCHAR(3), i INT)");
    StepTester put = put();
    Map<String, Object> unfit =
        Map.of(
            "n",
            1.005,
            "moment",
            "2021-12-31 23:59:59.5",
            "clock",
            "10:00:00.4",
            "born",
            "2000-01-01 10:00:00",
            "word",
            "abc  ",
            "i",
            "1.5");

    for (Map.Entry<String, Object> value : unfit.entrySet()) {
      input.set(value.getKey(), row(value.getValue()));
      assertThat(put.run("").only("failure").attribute("error.field")).isEqualTo(value.getKey());
    }
    input.set(
        "n moment clock born",
        row(unfit.get("n"), unfit.get("moment"), unfit.get("clock"), unfit.get("born")));
    put("Excess Precision Behavior: Round").run("").only("success");
    assertThat(fetched()).isEqualTo("1.01|2022-01-01 00:00:00.0|10:00:00|2000-01-01|null|null\n");
  }

  @Test
  void handlesPostgresOwnTypes() throws Exception {
    open(
        TestDatabases.POSTGRESQL,
        "CREATE TYPE mood AS ENUM ('ok')",
        "CREATE DOMAIN price AS NUMERIC(6, 2)",
        "CREATE TABLE t (a UUID, b JSONB, c INT[], d TEXT[], e mood, f price, g TIMESTAMPTZ, h NUMERIC, i TIMESTAMP, j BIT(3), k REAL, \"Odd \"\"name\" TEXT)");
    UUID id = UUID.randomUUID();

    assertRoundTrip(
        "a b c d e f g h i j k",
        row(
            id,
            List.of("x", Map.of("k", 1)),
            Arrays.asList(1, null),
            List.of("a,\"b\\", "NULL"),
            "ok",
            1.5,
            1629854510000L,
            "0.123456789012345678901",
            "infinity",
            "101",
            1.1f),
        id
            + "|[\"x\", {\"k\": 1}]|[1, null]|[a,\"b\\, NULL]|ok|1.50|2021-08-25 09:21:50.0|0.123456789012345678901|infinity|101|1.1|null");
    input.set("f", row("1.005"));
    assertThat(put().run("").only("failure").attribute("error.code")).isEqualTo("too-many-digits");
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB"})
  void handlesMySqlsOwnTypes(TestDatabases kind) throws Exception {
    open(
        kind,
        "CREATE TABLE t (a BIGINT UNSIGNED, b INT UNSIGNED, c JSON, d ENUM('ok'), e YEAR, f BIT(9), g FLOAT, h TINYINT(1), i TIMESTAMP(3), j FLOAT(5, 2))");

    assertRoundTrip(
        "a b c d e f g h i j",
        row(
            "18446744073709551615",
            4294967295L,
            Map.of("k", "é"),
            "ok",
            2024,
            300,
            1.1f,
            1,
            "2021-08-25 09:21:50.5",
            1.25),
        "18446744073709551615|4294967295|{\"k\": \"é\"}|ok|2024|300|1.1|true|2021-08-25 09:21:50.5|1.25");
    input.set("h", row(5));
    put().run("").only("success");
    assertThat(
            step(ExecuteSQL.SPEC, "SQL Query: SELECT h FROM t")
                .run("")
                .only("failure")
                .attribute("error.message"))
        .startsWith("record 11, field \"h\": 5 ");
  }

  @Test
  void handlesH2sOwnTypes() throws Exception {
    open(
        TestDatabases.H2,
        "CREATE TABLE t (a UUID, b JSON, c INT ARRAY, d TIMESTAMP WITH TIME ZONE, e CLOB, f BLOB, g REAL, h DECFLOAT)");
    UUID id = UUID.randomUUID();

    assertRoundTrip(
        "a b c d e f g h",
        row(id, Map.of("k", 1), List.of(1, 2), 1629854510000L, "long", "ab", 1.1f, "1.25"),
        id + "|{\"k\":1}|[1, 2]|2021-08-25 09:21:50.0|long|6162|1.1|1.25");
  }

  @Test
  void readsBinaryTextInTheGivenFormat() throws Exception {
    open(TestDatabases.H2, "CREATE TABLE t (b BYTES)");
    StepTester put = put("Binary String Format: Base64");

    input.set("b", row("AP8="));
    put.run("").only("success");
    input.set("b", row("?"));
    assertThat(put.run("").only("failure").attribute("error.field")).isEqualTo("b");
    assertThat(fetched()).isEqualTo("00ff\n");
  }
}
