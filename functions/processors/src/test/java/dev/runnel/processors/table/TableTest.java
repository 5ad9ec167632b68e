package dev.runnel.processors.table;

import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.testing.StepTester;
import dev.runnel.processors.database.TestDatabases;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a schema of its own, and closes its steps. */
abstract class TableTest {
  final Rows input = new Rows();

  TestDatabases.Scratch database;
  private final List<StepTester> steps = new ArrayList<>();

  /**
   * In the statements, DATETIME stands for a timestamp without a zone, and BYTES for binary data.
   */
  void open(TestDatabases chosen, String... statements) throws SQLException {

    database = chosen.create();
    for (String sql : statements) {
      database.execute(
          switch (chosen) {
            case POSTGRESQL -> sql.replace("DATETIME", "TIMESTAMP").replace("BYTES", "BYTEA");
            case H2 -> sql.replace("DATETIME", "TIMESTAMP").replace("BYTES", "VARBINARY(100)");
            case MYSQL, MARIADB -> sql.replace("BYTES", "VARBINARY(100)");
          });
    }
  }

  /** A step with the pool {@code db}, the reader {@code in} and the writer {@code out}. */
  StepTester step(ProcessorSpec spec, String... properties) {
    String yaml = "Database Connection Pooling Service: db\n" + String.join("\n", properties);
    return serve(StepTester.of(spec, yaml));
  }

  StepTester serve(StepTester step) {
    steps.add(step);
    return database
        .serve(step)
        .service("in", input)
        .service("out", Rows.writer())
        .clock(Clock.system(ZoneId.of("Asia/Shanghai")));
  }

  @AfterEach
  void closeAll() throws IOException, SQLException {
    for (StepTester step : steps) {
      step.close();
    }
    if (database != null) {
      database.close();
    }
  }
}
