package dev.runnel.processors.table;

import static dev.runnel.processors.table.Rows.row;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.api.testing.StepTester;
import dev.runnel.processors.database.DBCPConnectionPool;
import dev.runnel.processors.database.TestDatabases;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** COPY and multi-row statements store just what a prepared statement for each row does. */
class BulkRoutesTest extends TableTest {
  private static final String COLUMNS =
      " (id INT PRIMARY KEY, words VARCHAR(200), amount DECIMAL(20, 4), ratio DOUBLE PRECISION, moment DATETIME(6), raw BYTES, flag BOOLEAN)";
  private static final List<String> PIECES =
      List.of(
          "'", "\"", "\\", "\\N", "\\.", "\t", "\n", "\r", "\n\\.\n", "?", "{d ", "}", "$$", "--",
          "/*", ";", "NULL", "¥", "北京", "😀", " ", "\u001a", "');");

  @ParameterizedTest
  @CsvSource({
    "POSTGRESQL, INSERT,",
    "POSTGRESQL, UPSERT,",
    "POSTGRESQL, INSERT_IGNORE,",
    "POSTGRESQL, UPSERT, &options=-c%20standard_conforming_strings=off",
    "MYSQL, INSERT,",
    "MYSQL, UPSERT,",
    "MYSQL, INSERT_IGNORE,",
    "MYSQL, UPSERT, &sessionVariables=sql_mode=NO_BACKSLASH_ESCAPES",
    "MARIADB, INSERT,",
    "MARIADB, UPSERT,"
  })
  void storeWhatSingleRowsDo(TestDatabases kind, String type, String urlOptions) throws Exception {
    open(kind, "CREATE TABLE bulk" + COLUMNS, "CREATE TABLE plain" + COLUMNS);
    Random random = new Random(7);
    List<Object[]> rows =
        IntStream.range(0, 200)
            .mapToObj(i -> randomRow(type.equals("INSERT") ? i : random.nextInt(120), random))
            .toList();
    StepTester put =
        step(
                PutDatabaseRecord.SPEC,
                "Record Reader: in",
                "Table Name: ${table}",
                "Statement Type: " + type)
            .service(
                "db",
                DBCPConnectionPool.SPEC,
                "Database Connection URL: " + database.url() + requireNonNullElse(urlOptions, ""));
    StepTester get =
        step(
            ExecuteSQL.RECORD_SPEC,
            "Record Writer: out",
            "SQL Query: SELECT * FROM ${table} ORDER BY id");

    input.set("id words amount ratio moment raw flag", 50, rows);
    put.run("", Map.of("table", "bulk")).only("success");
    input.set("id words amount ratio moment raw flag", 1, rows);
    put.run("", Map.of("table", "plain")).only("success");

    Map<Object, Object> words = new TreeMap<>();
    for (Object[] row : type.equals("INSERT_IGNORE") ? rows.reversed() : rows) {
      words.put(row[0], String.valueOf(row[1]));
    }
    assertThat(database.rows("SELECT words FROM bulk ORDER BY id"))
        .isEqualTo(List.copyOf(words.values()));
    assertThat(get.run("", Map.of("table", "bulk")).text("success"))
        .isEqualTo(get.run("", Map.of("table", "plain")).text("success"));
  }

  private static Object[] randomRow(int id, Random random) {
    byte[] bytes = new byte[random.nextInt(20)];
    random.nextBytes(bytes);
    Object[] row =
        row(
            id,
            random
                .ints(random.nextInt(8), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(joining()),
            BigDecimal.valueOf(random.nextLong(), 4),
            random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30)),
            Instant.ofEpochSecond(random.nextInt(), 1000L * random.nextInt(1_000_000)),
            bytes,
            random.nextBoolean());
    row[random.nextInt(1, row.length)] = null;
    return row;
  }
}
