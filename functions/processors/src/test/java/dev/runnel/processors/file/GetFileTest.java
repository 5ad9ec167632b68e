package dev.runnel.processors.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.UnavailableException;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import dev.runnel.records.BadDataException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class GetFileTest {
  private final Sandbox files;
  private final StepTester step;

  GetFileTest(@TempDir Path folder) {
    files = new Sandbox(folder);
    step = files.step(GetFile.SPEC, "Input Directory: DIR");
  }

  @Test
  void deletesAFileOnlyOnceItIsAcknowledged() throws IOException {
    files.write("告警.csv", "北京");

    Outcome outcome = step.poll();

    assertThat(outcome.text("success")).isEqualTo("北京");
    assertThat(files.names()).containsExactly("告警.csv");
    outcome.acknowledge();
    assertThat(files.names()).isEmpty();
  }

  @Test
  void describesFilesAsNiFiDoesInTheFlowsZone() throws IOException {
    files.write("sub/b.txt", "b");
    Files.setPosixFilePermissions(
        files.write("a.txt", "a"), PosixFilePermissions.fromString("rw-r-----"));
    files.date("a.txt", Instant.parse("2020-01-01T00:00:00Z"));

    Outcome outcome = step.clock(Clock.system(ZoneId.of("Asia/Shanghai"))).poll();

    assertThat(Sandbox.attribute(outcome, "path")).containsExactly("/", "sub/");
    assertThat(outcome.all("success").getFirst().attributes().toMap())
        .containsEntry("filename", "a.txt")
        .containsEntry("absolute.path", files.root + "/")
        .containsEntry("file.lastModifiedTime", "2020-01-01T08:00:00+0800")
        .containsEntry("file.permissions", "rw-r-----")
        .containsKeys("file.owner", "file.group", "file.creationTime", "file.lastAccessTime");
  }

  @Test
  void doesNotTakeAFileInFlightTwice() throws IOException {
    files.write("a", "1");
    step.poll();

    assertThat(step.poll().all("success")).isEmpty();
  }

  @Test
  void takesAgainOnlyWhatWasRolledBack() throws IOException {
    files.write("a", "1");
    step.poll();
    Map<String, String> before = Map.copyOf(step.state());
    files.write("b", "2");
    step.poll();

    step.state().putAll(before);

    assertThat(step.poll().texts("success")).containsExactly("2");
  }

  @Test
  void takesAnUndeletedFileAgainAfterARestart() throws IOException {
    files.write("a", "1");
    step.poll();
    step.close();

    assertThat(step.poll().texts("success")).containsExactly("1");
  }

  @Test
  void keepsAFileThatGrewInFlightAndTakesItWhole() throws IOException {
    files.write("a", "half");
    Outcome first = step.poll();
    files.append("a", " and the rest");

    first.acknowledge();

    assertThat(step.poll().texts("success")).containsExactly("half and the rest");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void waitsForAWriterThatHasPaused() throws IOException {
    try (OutputStream writer = Files.newOutputStream(files.path("a"))) {
      writer.write("half".getBytes(UTF_8));
      files.touch("a");
      assertThat(step.poll().acknowledge().all("success")).isEmpty();
      writer.write(" and the rest".getBytes(UTF_8));
    }

    assertThat(step.poll().texts("success")).containsExactly("half and the rest");
    assertThat(step.log()).singleElement().asString().contains("open for writing");
  }

  @Test
  void takesAFreshFileAndOneFromTheFutureInOnePoll() throws IOException {
    Files.writeString(files.path("now"), "1");
    files.write("later", "2");
    files.date("later", Instant.now().plusSeconds(3600));

    assertThat(step.poll().texts("success")).containsExactly("1", "2");
  }

  @Test
  void readsAKeptFileAgainOnceItIsAcknowledgedAndTheIntervalHasPassed() throws IOException {
    files.write("a", "1");
    String keep = "Input Directory: DIR\nKeep Source File: true\n";
    StepTester eager = files.step(GetFile.SPEC, keep);
    StepTester patient = files.step(GetFile.SPEC, keep + "Polling Interval: 1 hour");
    eager.poll().acknowledge();
    patient.poll().acknowledge();

    assertThat(eager.poll().texts("success")).containsExactly("1");
    assertThat(patient.poll().texts("success")).isEmpty();
  }

  @Test
  void readsALargeFileInPlace() throws IOException {
    String text = "0123456789".repeat(300_000);
    files.write("a", text);

    assertThat(step.poll().text("success")).isEqualTo(text);
  }

  @Test
  void saysThatTheFolderIsMissing() {
    assertThatThrownBy(files.step(GetFile.SPEC, "Input Directory: DIR/typo")::poll)
        .isInstanceOf(BadDataException.class)
        .hasMessageContaining(
            "typo is not a readable folder; create it, or correct Input Directory");
  }

  @Test
  void waitsForAFolderThatGoesAwayLater() throws IOException {
    step.poll();
    Files.delete(files.root);

    assertThatThrownBy(step::poll).isInstanceOf(UnavailableException.class);
  }
}
