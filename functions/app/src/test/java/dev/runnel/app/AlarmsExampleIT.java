package dev.runnel.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.processors.database.TestDatabases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AlarmsExampleIT {
  private static final String SAMPLE_ID = "1-0-132743569098900000-TBDD.B15.RQ.O2_LO_WARNING";
  private static final String STORED =
      "SELECT id, project_id, sub_project_id, type, level, is_solved, start_ts, remote_time, result, threshold, content"
          + " FROM sync_remote_alarm ORDER BY id";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"flow.yaml", "one-query.yaml"})
  void storesTheSampleOutOfTheBoxAndOnlyOnce(String flow) throws IOException {
    Runnel runnel = Runnel.in(folder);
    String[] command = {"run", Runnel.example("alarms/" + flow), "--once"};

    assertThat(runnel.run(command).success())
        .hasLineCount(4)
        .contains(SAMPLE_ID + ",3,1,1629854510000,燃气舱氧气低报警状态,");
    assertThat(runnel.run(command).success()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "flow.yaml, MYSQL, schema.sql",
    "flow.yaml, POSTGRESQL, schema-postgresql.sql",
    "one-query.yaml, MYSQL, schema.sql",
    "one-query.yaml, POSTGRESQL, schema-postgresql.sql"
  })
  void loadsARealTableAndAgainWhenTheFileIsTouched(String flow, TestDatabases server, String schema)
      throws Exception {
    try (TestDatabases.Scratch database = server.create()) {
      database.execute(example(schema));
      Runnel runnel = Runnel.in(folder).withFile("in/alarms.csv", example("incoming/alarms.csv"));
      List<String> expected =
          List.of(
              SAMPLE_ID + "|1|0|3|0|1|1629854510000|2021-08-25 09:21:50||null|燃气舱氧气低报警状态",
              "1-0-132743570421300000-TBDD.B07.DL.TEMP_HI_WARNING|1|0|1|0|0|1629854642130|2021-08-25 09:24:02||40.0000000|电力舱温度高报警状态",
              "1-0-132743573115700000-TBDD.B22.ZH.LEVEL_HI_WARNING|1|0|24|0|1|1629854911570|2021-08-25 09:28:32|已现场处理|0.8000000|综合舱液位高报警状态");

      load(runnel, flow, database).success();
      assertThat(database.rows(STORED)).isEqualTo(expected);

      database.execute("UPDATE sync_remote_alarm SET type = 99");
      Files.setLastModifiedTime(
          folder.resolve("in/alarms.csv"), FileTime.from(Instant.now().minusSeconds(60)));
      load(runnel, flow, database).success();
      assertThat(database.rows(STORED)).isEqualTo(expected);
    }
  }

  @Test
  void storesNothingOfAFileWithABadLine() throws Exception {
    try (TestDatabases.Scratch database = TestDatabases.MYSQL.create()) {
      database.execute(example("schema.sql"));
      Runnel runnel =
          Runnel.in(folder)
              .withFile("in/alarms.csv", example("incoming/alarms.csv").replace(",40,", ",4000,"));

      assertThat(load(runnel, "flow.yaml", database).status()).isEqualTo(1);
      assertThat(runnel.deadLetters())
          .singleElement()
          .asString()
          .contains("threshold", "too large");
      assertThat(database.rows(STORED)).isEmpty();
    }
  }

  private static Runnel.Result load(Runnel runnel, String flow, TestDatabases.Scratch database)
      throws IOException {
    return runnel.run(
        "run",
        Runnel.example("alarms/" + flow),
        "--once",
        "-p",
        "directory=in",
        "-p",
        "db-url=" + database.url());
  }

  private static String example(String file) throws IOException {
    return Files.readString(Path.of(Runnel.example("alarms/" + file)));
  }
}
