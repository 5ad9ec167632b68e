package dev.runnel.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.runnel.processors.database.TestDatabases;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WeatherExampleIT {
  private static final String FLOW = Runnel.example("weather/flow.yaml");
  private static final String ROW = "北京,2018-11-27 08:46,0,晴,6,北风";
  private static final String KEY = "k3y+of/mine";

  private final List<String> queries = new CopyOnWriteArrayList<>();
  private Runnel runnel;
  private HttpServer api;
  private String sample;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    runnel = Runnel.in(folder);
    sample = Files.readString(Path.of(Runnel.example("weather/sample-api/now.json")));
    api = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    api.start();
  }

  @AfterEach
  void stopApi() {
    api.stop(0);
  }

  private String apiAnswering(int status, String body) {
    api.createContext(
        "/now",
        exchange -> {
          queries.add(exchange.getRequestURI().getRawQuery());
          exchange.sendResponseHeaders(status, 0);
          exchange.getResponseBody().write(body.getBytes(UTF_8));
          exchange.close();
        });
    runnel.withEnvironment("RUNNEL_PARAM_API_KEY", KEY);
    return "api=http://127.0.0.1:" + api.getAddress().getPort();
  }

  @Test
  void showsTheStoredRowOutOfTheBoxAndAgain() throws IOException {
    for (int run = 0; run < 2; run++) {
      assertThat(runnel.run("run", FLOW, "--once").success()).hasLineCount(2).contains(ROW);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MYSQL", "MARIADB"})
  void storesAQuoteAsTypedInARealDatabase(TestDatabases server) throws Exception {
    try (TestDatabases.Scratch database = server.create()) {
      database.execute(Files.readString(Path.of(Runnel.example("weather/schema.sql"))));

      runnel
          .run(
              "run",
              FLOW,
              "--once",
              "-p",
              apiAnswering(200, sample.replace("北京", "Xi'an")),
              "-p",
              "db-url=" + database.url())
          .success();

      assertThat(database.rows("SELECT * FROM tianqi"))
          .containsExactly("Xi'an|2018-11-27 08:46|0|晴|6|北风");
    }
  }

  @Test
  void deadLettersAnErrorDocumentWholeAndWithoutTheKey() throws IOException {
    String error = "{\"HeWeather6\":[{\"status\":\"invalid key\"}]}";

    Runnel.Result result =
        runnel.run("run", FLOW, "--once", "-p", apiAnswering(200, error), "--log-level", "trace");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(queries).singleElement().asString().contains("k3y");
    assertThat(result.err()).doesNotContain("k3y");
    assertThat(runnel.deadLetters())
        .singleElement()
        .asString()
        .endsWith(error)
        .doesNotContain("k3y");
  }

  @Test
  void deadLettersAConstraintViolationWithItsValuesBound() throws Exception {
    try (TestDatabases.Scratch database = TestDatabases.POSTGRESQL.create()) {
      database.execute(
          Files.readString(Path.of(Runnel.example("weather/schema.sql"))),
          "ALTER TABLE tianqi ADD CHECK (tmp <> '6')");

      assertThat(runnel.run("run", FLOW, "--once", "-p", "db-url=" + database.url()).status())
          .isEqualTo(1);

      assertThat(runnel.deadLetters())
          .singleElement()
          .asString()
          .contains("\"sql.args.1.value\":\"北京\"", "SELECT ?, ?");
    }
  }

  @Test
  void deadLettersNothingWhileTheDatabaseIsDown() throws IOException {
    // The API's server stands in for a port where no database answers.
    String url = "jdbc:postgresql://127.0.0.1:" + api.getAddress().getPort() + "/weather";
    api.stop(0);

    try (Runnel.Running running =
        runnel.start("run", FLOW, "--once", "-p", "db-url=" + url, "-p", "db-password=hunter2")) {
      running.awaitUntil(() -> running.err().contains("trying again"));
      Runnel.Result result = running.terminate();

      assertThat(result.status()).isEqualTo(3);
      assertThat(result.err()).doesNotContain("hunter2");
      assertThat(runnel.deadLetters()).isEmpty();
    }
  }
}
