package dev.runnel.connectors.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.FlowFile;
import dev.runnel.api.RetryException;
import dev.runnel.api.UnavailableException;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import dev.runnel.processors.file.PutHdfs;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.SafeModeAction;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** PutHDFS on a real HDFS, through each protocol. */
@ParameterizedClass
@ValueSource(strings = {"webhdfs", "swebhdfs", "hdfs"})
class PutHdfsOnAClusterTest {
  private static MiniDFSCluster cluster;
  private static FileSystem hdfs;
  private static java.nio.file.Path local;

  private final String scheme;
  private final String folder = "/" + UUID.randomUUID();

  PutHdfsOnAClusterTest(String scheme) {
    this.scheme = scheme;
  }

  @BeforeAll
  static void startCluster(@TempDir java.nio.file.Path temporary) throws Exception {
    local = temporary;
    makeAndTrustCertificate();
    Configuration configuration = new Configuration();
    configuration.setInt("dfs.replication", 1);
    configuration.set("dfs.http.policy", "HTTP_AND_HTTPS");
    configuration.set("dfs.namenode.https-address", "127.0.0.1:0");
    configuration.set("dfs.datanode.https.address", "127.0.0.1:0");
    cluster = new MiniDFSCluster.Builder(configuration, local.toFile()).build();
    hdfs = cluster.getFileSystem();
  }

  private static void makeAndTrustCertificate() throws Exception {
    String store = local.resolve("cluster.p12").toString();
    List<String> keytool =
        new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool"));
    keytool.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost"));
    keytool.addAll(List.of("-ext", "SAN=dns:localhost,ip:127.0.0.1"));
    keytool.addAll(List.of("-keystore", store, "-storepass", "for-tests"));
    assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
    System.setProperty("javax.net.ssl.trustStore", store);
    System.setProperty("javax.net.ssl.trustStorePassword", "for-tests");
  }

  @AfterAll
  static void stopCluster() {
    cluster.close();
    System.clearProperty("javax.net.ssl.trustStore");
    System.clearProperty("javax.net.ssl.trustStorePassword");
  }

  private String authority() {
    return "127.0.0.1:"
        + switch (scheme) {
          case "webhdfs" -> cluster.getNameNode().getHttpAddress().getPort();
          case "swebhdfs" -> cluster.getNameNode().getHttpsAddress().getPort();
          default -> cluster.getNameNodePort();
        };
  }

  private StepTester step(String authority, String properties) {
    return StepTester.of(
        PutHdfs.SPEC,
        "Directory: %s://%s%s/${path}\n%s".formatted(scheme, authority, folder, properties));
  }

  private Outcome put(String properties, String filename, String content) throws IOException {
    try (StepTester step = step(authority(), properties)) {
      return step.run(content, Map.of("filename", filename));
    }
  }

  private String read(String name) throws IOException {
    try (InputStream in = hdfs.open(new Path(folder + "/" + name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private List<String> names() throws IOException {
    return Stream.of(hdfs.listStatus(new Path(folder)))
        .map(file -> file.getPath().getName())
        .toList();
  }

  @Test
  void writesAFileAndSaysWhere() throws IOException {
    FlowFile written = put("", "a.tsv", "1\t张三\n").only("success");

    assertThat(read("a.tsv")).isEqualTo("1\t张三\n");
    assertThat(written.attributes().toMap())
        .containsEntry("absolute.hdfs.path", folder)
        .containsEntry("hadoop.file.url", scheme + "://" + authority() + folder + "/a.tsv")
        .containsEntry("target.dir.created", "true");
    assertThat(put("", "empty", "").only("success").attribute("target.dir.created"))
        .isEqualTo("false");
    assertThat(names()).containsExactly("a.tsv", "empty");
  }

  @ParameterizedTest
  @ValueSource(strings = {"人员 名单.tsv", "a+b&op=DELETE#c?d", "100%25;x=%2F,[*]"})
  void keepsANameAsItIs(String name) throws IOException {
    put("Conflict Resolution Strategy: append", name, "1");
    put("Conflict Resolution Strategy: append", name, "2");

    assertThat(names()).containsExactly(name);
    assertThat(read(name)).isEqualTo("12");
  }

  @ParameterizedTest
  @CsvSource({
    "replace, writeAndRename, success, new",
    "replace, simpleWrite, success, new",
    "ignore, writeAndRename, success, old",
    "fail, writeAndRename, failure, old",
    "append, writeAndRename, success, oldnew"
  })
  void resolvesAConflict(String strategy, String writing, String relationship, String kept)
      throws IOException {
    String properties =
        "Conflict Resolution Strategy: " + strategy + "\nWriting Strategy: " + writing;
    put(properties, "a", "old");

    assertThat(put(properties, "a", "new").relationships()).containsExactly(relationship);
    assertThat(read("a")).isEqualTo(kept);
    assertThat(names()).containsExactly("a");
  }

  @Test
  void appendsFromSeveralThreads() throws Exception {
    try (StepTester step = step(authority(), "Conflict Resolution Strategy: append");
        ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      step.step();
      Callable<Outcome> append = () -> step.run("line\n", Map.of("filename", "a"));
      for (Future<Outcome> outcome : threads.invokeAll(List.of(append, append, append))) {
        assertThat(outcome.get().relationships()).containsExactly("success");
      }
    }
    assertThat(read("a")).isEqualTo("line\n".repeat(3));
  }

  @Test
  void appliesLayoutPermissionsAndOwner() throws IOException {
    String content = "0123456789".repeat(250_000);
    put(
        "Block Size: 1 MB\nReplication: 2\nPermissions umask: 007\nRemote Owner: hive\nRemote Group: etl",
        "a",
        content);

    FileStatus file = hdfs.getFileStatus(new Path(folder + "/a"));
    assertThat(read("a").equals(content)).isTrue();
    assertThat(file.getBlockSize()).isEqualTo(1 << 20);
    assertThat(file.getReplication()).isEqualTo((short) 2);
    assertThat(file.getPermission()).hasToString("rw-rw----");
    assertThat(file.getOwner() + ":" + file.getGroup()).isEqualTo("hive:etl");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../a", "12:00.log"})
  void failsANameThatHdfsCannotHave(String name) throws IOException {
    assertThat(put("", name, "x").relationships()).containsExactly("failure");
    assertThat(hdfs.exists(new Path(folder))).isFalse();
  }

  @Test
  void saysWhenTheUserMayNotWrite() throws IOException {
    try (StepTester step = step("guest@" + authority(), "")) {
      assertThatThrownBy(() -> step.run("x"))
          .isExactlyInstanceOf(RetryException.class)
          .hasMessageContaining("Permission denied: user=guest");
    }
  }

  @Test
  void waitsOutSafeMode() throws IOException {
    try (StepTester step = step(authority(), "")) {
      cluster.getFileSystem().setSafeMode(SafeModeAction.ENTER);
      try {
        assertThatThrownBy(() -> step.run("x"))
            .isInstanceOf(UnavailableException.class)
            .hasMessageContaining("safe mode");
      } finally {
        cluster.getFileSystem().setSafeMode(SafeModeAction.LEAVE);
      }
      assertThat(step.run("x").relationships()).containsExactly("success");
    }
  }

  @Test
  void reportsAClusterThatIsDownAsUnavailable() throws IOException {
    // Bound but not listening, so the port is ours and refuses connections.
    try (Socket reserved = new Socket()) {
      reserved.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      try (StepTester step = step("127.0.0.1:" + reserved.getLocalPort(), "")) {
        assertThatThrownBy(() -> step.run("x")).isInstanceOf(UnavailableException.class);
      }
    }
  }

  @Test
  void findsTheClusterInHadoopsConfigurationFiles() throws IOException {
    java.nio.file.Path site = local.resolve("core-site.xml");
    Files.writeString(
        site,
        """
        <configuration>
          <property><name>fs.defaultFS</name><value>%s://%s</value></property>
        </configuration>"""
            .formatted(scheme, authority()));
    String properties =
        "Conflict Resolution Strategy: replace\nDirectory: %s\nHadoop Configuration Resources: %s"
            .formatted(folder, site);

    try (StepTester step = StepTester.of(PutHdfs.SPEC, properties)) {
      step.run("old", Map.of("filename", "a"));
      step.run("new", Map.of("filename", "a"));
    }

    assertThat(read("a")).isEqualTo("new");
  }

  @ParameterizedTest
  @ValueSource(strings = {"missing.xml", "malformed.xml"})
  void namesAConfigurationFileThatCannotBeRead(String name) throws IOException {
    Files.writeString(local.resolve("malformed.xml"), "<configuration>");

    assertThatThrownBy(
            () -> put("Hadoop Configuration Resources: " + local.resolve(name), "a", "x"))
        .isInstanceOf(UnavailableException.class)
        .hasMessageContaining(name);
  }
}
