package dev.runnel.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The logs example, on its local default and on a real HDFS. */
class LogsExampleIT {
  private static final String FLOW = Runnel.example("logs/flow.yaml");
  private static final List<String> ROWS =
      List.of("1\tzhangsan\t18", "2\tlisi\t19", "3\twangwu\t20", "4\tmaliu\t21", "5\ttianqi\t22");
  private static final Logger HADOOP_LOG = Logger.getLogger("org.apache.hadoop");

  private static MiniDFSCluster cluster;

  private final Path folder;
  private final Runnel runnel;

  LogsExampleIT(@TempDir Path folder) {
    this.folder = folder;
    runnel = Runnel.in(folder);
  }

  @BeforeAll
  static void startCluster(@TempDir Path storage) throws IOException {
    HADOOP_LOG.setLevel(Level.SEVERE);
    cluster = new MiniDFSCluster.Builder(new Configuration(), storage.toFile()).build();
  }

  @AfterAll
  static void stopCluster() {
    cluster.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"logs/flow.yaml", "logs/attributes.yaml"})
  void storesFiveDifferentRowsOutOfTheBoxAndOnlyOnce(String flow) throws IOException {
    runnel.run("run", Runnel.example(flow), "--once", "--state", "state").success();
    assertThat(localRows()).isEqualTo(ROWS);

    Files.move(folder.resolve("state/personinfo"), folder.resolve("first"));
    runnel.run("run", Runnel.example(flow), "--once", "--state", "state").success();
    assertThat(localRows()).isEmpty();
  }

  @Test
  void followsALogThatIsRotatedWhileRunningAndWhileStopped() throws IOException {
    String[] command = {"run", FLOW, "--state", "state", "-p", "log=people.log"};
    runnel.withFile("people.log", person(1));
    try (Runnel.Running running = runnel.start(command)) {
      running.awaitUntil(() -> localRows().size() == 1);
      rotate(2, "people.log.1");
      running.awaitUntil(() -> localRows().size() == 3);
      running.terminate();
    }
    rotate(4, "people.log.2");
    try (Runnel.Running running = runnel.start(command)) {
      running.awaitUntil(() -> localRows().size() >= 5);
      running.terminate();
    }

    assertThat(localRows())
        .containsExactly("1\t张三\t\\N", "2\t张三\t\\N", "3\t张三\t\\N", "4\t张三\t\\N", "5\t张三\t\\N");
  }

  /** Writes one line just before the rotation and one just after. */
  private void rotate(int id, String rolledName) throws IOException {
    Files.writeString(folder.resolve("people.log"), person(id), StandardOpenOption.APPEND);
    Files.move(folder.resolve("people.log"), folder.resolve(rolledName));
    runnel.withFile("people.log", person(id + 1));
  }

  private static String person(int id) {
    return "{\"name\": \"张三\", \"id\": " + id + "}\n";
  }

  @Test
  void deadLettersAMalformedLine() throws IOException {
    Runnel.Result result =
        runnel
            .withFile("bad.log", "{\"id\": oops}\n")
            .run("run", FLOW, "--once", "-p", "log=bad.log");

    assertThat(result.status()).isEqualTo(1);
    assertThat(runnel.deadLetters()).singleElement().asString().contains("{\"id\": oops}");
  }

  @ParameterizedTest
  @CsvSource({"logs/flow.yaml, /人员", "logs/attributes.yaml, /attributes"})
  void storesOverWebHdfs(String flow, String path) throws IOException {
    String address = "webhdfs://127.0.0.1:" + cluster.getNameNode().getHttpAddress().getPort();

    runnel
        .run("run", Runnel.example(flow), "--once", "-p", "directory=" + address + path)
        .success();

    assertThat(clusterRows(path)).isEqualTo(ROWS);
  }

  @Test
  void storesThroughHadoopsClientOnTheJvmAndSaysSoOtherwise() throws IOException {
    Runnel.Result result =
        runnel.run("run", FLOW, "--once", "-p", "directory=" + cluster.getURI() + "/rpc");

    if (Runnel.isNative()) {
      assertThat(result.status()).isEqualTo(2);
      assertThat(result.err()).contains("PutHDFS", "bin/runnel", "webhdfs://");
    } else {
      result.success();
      assertThat(clusterRows("/rpc")).isEqualTo(ROWS);
    }
  }

  @Test
  void findsTheClusterInHadoopsConfiguration() throws IOException {
    assumeFalse(Runnel.isNative());
    String site =
        "<configuration><property><name>fs.defaultFS</name><value>%s</value></property></configuration>"
            .formatted(cluster.getURI());

    runnel
        .withFile("core-site.xml", site)
        .run(
            "run",
            FLOW,
            "--once",
            "-p",
            "directory=/configured",
            "-p",
            "hadoop-config=core-site.xml")
        .success();

    assertThat(clusterRows("/configured")).isEqualTo(ROWS);
  }

  private List<String> localRows() {
    List<String> rows = new ArrayList<>();
    Path stored = folder.resolve("state/personinfo");
    if (Files.exists(stored)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(stored, "[!.]*")) {
        for (Path file : files) {
          rows.addAll(Files.readAllLines(file));
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return rows.stream().sorted().toList();
  }

  private static List<String> clusterRows(String path) throws IOException {
    List<String> rows = new ArrayList<>();
    for (FileStatus file :
        cluster.getFileSystem().listStatus(new org.apache.hadoop.fs.Path(path))) {
      try (InputStream in = cluster.getFileSystem().open(file.getPath())) {
        rows.addAll(new String(in.readAllBytes(), UTF_8).lines().toList());
      }
    }
    return rows.stream().sorted().toList();
  }
}
