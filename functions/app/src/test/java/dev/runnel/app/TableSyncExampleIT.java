package dev.runnel.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.processors.database.TestDatabases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableSyncExampleIT {
  private static final String STORED =
      "SELECT id, customer, total, due, paid, CAST(updated_at AS CHAR) FROM orders ORDER BY id";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"flow.yaml", "long-chain.yaml"})
  void copiesTheSampleOutOfTheBoxAndOnlyOnce(String flow) throws Exception {
    Runnel runnel = Runnel.in(folder);
    String[] command = {"run", Runnel.example("table-sync/" + flow), "--once", "--state", "state"};

    Runnel.Result first = runnel.run(command);
    Runnel.Result second = runnel.run(command);

    assertThat(first.success() + second.success()).isEmpty();
    assertThat(first.err()).contains("3 rows of orders");
    assertThat(second.err()).doesNotContain("rows of orders");
  }

  @ParameterizedTest
  @ValueSource(strings = {"flow.yaml", "long-chain.yaml"})
  void copiesOnlyWhatChangedFromPostgresToMySql(String flow) throws Exception {
    try (TestDatabases.Scratch source = TestDatabases.POSTGRESQL.create();
        TestDatabases.Scratch target = TestDatabases.MYSQL.create()) {
      source.execute(example("source.sql"));
      target.execute(example("target.sql"));
      Runnel runnel = Runnel.in(folder).withEnvironment("TZ", "Pacific/Kiritimati");
      String[] command = {
        "run",
        Runnel.example("table-sync/" + flow),
        "--once",
        "-p",
        "source-url=" + source.url(),
        "-p",
        "target-url=" + target.url()
      };

      runnel.run(command).success();
      assertThat(target.rows(STORED))
          .containsExactly(
              "1|Xi'an Tools|1250.00|2024-02-29|1|2024-01-30 09:15:00.123456",
              "2|北京五金|89.90|2024-03-01|0|2024-01-31 17:40:12.500000",
              "3|Ødegård & Sønn|0.05|null|0|2024-01-31 17:40:12.500000");

      target.execute("DELETE FROM orders WHERE id = 3");
      source.execute(
          "UPDATE orders SET paid = TRUE, updated_at = '2024-01-31 17:40:12.500001' WHERE id = 2",
          "INSERT INTO orders VALUES (228930314431312345, 'C:\\new', 1, '2000-01-01', FALSE, '2024-02-01 00:00:00')");
      runnel.run(command).success();
      assertThat(target.rows(STORED))
          .containsExactly(
              "1|Xi'an Tools|1250.00|2024-02-29|1|2024-01-30 09:15:00.123456",
              "2|北京五金|89.90|2024-03-01|1|2024-01-31 17:40:12.500001",
              "228930314431312345|C:\\new|1.00|2000-01-01|0|2024-02-01 00:00:00.000000");
    }
  }

  private static String example(String file) throws IOException {
    return Files.readString(Path.of(Runnel.example("table-sync/" + file)));
  }
}
