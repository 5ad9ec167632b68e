package dev.runnel.processors.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.runnel.api.FlowFile;
import dev.runnel.api.UnavailableException;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What needs no cluster. The connectors module tests both protocols on a real one. */
class PutHdfsTest {
  private final Sandbox files;

  PutHdfsTest(@TempDir Path folder) {
    files = new Sandbox(folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"DIR/out", "file:DIR/out", "file://DIR/out/"})
  void writesToALocalFolder(String directory) throws IOException {
    FlowFile written =
        files
            .step(PutHdfs.SPEC, "Directory: " + directory)
            .run("x", Map.of("filename", "a"))
            .only("success");

    assertThat(files.read("out/a")).isEqualTo("x");
    assertThat(written.attributes().toMap())
        .containsEntry("absolute.hdfs.path", files.root + "/out")
        .containsEntry("hadoop.file.url", "file://" + files.root + "/out/a")
        .containsEntry("target.dir.created", "true");
  }

  @Test
  void appendsCompressedPiecesThatReadAsOneFile() throws IOException {
    StepTester step =
        files.step(
            PutHdfs.SPEC,
            "{Directory: DIR, Conflict Resolution Strategy: append, Compression codec: GZIP}");
    byte[] noise = new byte[Content.MEMORY_LIMIT];
    new Random(1).nextBytes(noise);
    String large = HexFormat.of().formatHex(noise);

    step.run("1\n", Map.of("filename", "a"));
    Outcome second = step.run(large, Map.of("filename", "a"));

    assertThat(second.only("success").attribute("filename")).isEqualTo("a.gz");
    try (InputStream in = new GZIPInputStream(Files.newInputStream(files.path("a.gz")))) {
      assertThat(in).hasContent("1\n" + large);
    }
  }

  @Test
  void willNotCorruptAvroByAppending() throws IOException {
    files.write("a", "Obj");
    Outcome outcome =
        files
            .step(PutHdfs.SPEC, "{Directory: DIR, Conflict Resolution Strategy: append}")
            .run("Obj", Map.of("filename", "a", "mime.type", "application/avro-binary"));

    assertThat(outcome.only("failure").attribute("error.code")).isEqualTo("not-appendable");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Directory: hdfs://127.0.0.1/x                                  | run the flow with bin/runnel
          {Directory: /x, Hadoop Configuration Resources: core-site.xml} | run the flow with bin/runnel
          Directory: webhdfs://${host}/x                                 | is not a host and port
          Directory: webhdfs:///x                                        | names no host
          Directory: webhdfs://me:word@127.0.0.1/x                       | takes no password
          Directory: http://127.0.0.1/x                                  | is not HDFS
          Directory: file://tmp/x                                        | names no host
          """)
  void refusesAtLoad(String properties, String message) {
    assertThatThrownBy(StepTester.of(PutHdfs.SPEC, properties)::step)
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(message);
  }

  @Test
  void takesNoAddressFromAnAttribute() throws IOException {
    Outcome outcome =
        StepTester.of(PutHdfs.SPEC, "Directory: ${to}")
            .run("x", Map.of("to", "file://" + files.root));

    assertThat(outcome.only("failure").attribute("error.code")).isEqualTo("bad-path");
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 401, 404, 502})
  void blamesNoDataWhenSomethingElseAnswers(int status) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(status, 0);
          exchange.getResponseBody().write("<html>".getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    String directory = "webhdfs://127.0.0.1:" + server.getAddress().getPort() + "/x";
    try (StepTester step = StepTester.of(PutHdfs.SPEC, "Directory: " + directory)) {
      assertThatThrownBy(() -> step.run("x"))
          .isInstanceOf(UnavailableException.class)
          .hasMessageContaining("does not answer as WebHDFS does");
    } finally {
      server.stop(0);
    }
  }
}
