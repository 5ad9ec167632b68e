package dev.runnel.processors.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.FlowFile;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.testing.StepTester;
import dev.runnel.processors.format.FreeFormTextRecordSetWriter;
import dev.runnel.records.BadDataException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListFileTest {
  private final Sandbox files;
  private final StepTester step;

  ListFileTest(@TempDir Path folder) {
    files = new Sandbox(folder);
    step = files.step(ListFile.SPEC, "Input Directory: DIR");
  }

  private static List<String> listed(StepTester step) throws IOException {
    return Sandbox.attribute(step.poll(), "filename");
  }

  @Test
  void listsEachFileOnceEvenAcrossARestart() throws IOException {
    files.write("告警.csv", "abc");

    FlowFile first = step.poll().only("success");
    step.close();

    assertThat(first.content().size()).isZero();
    assertThat(first.attributes().toMap())
        .containsEntry("filename", "告警.csv")
        .containsEntry("path", "./")
        .containsEntry("file.size", "3");
    assertThat(listed(step)).isEmpty();
  }

  @Test
  void listsATouchedFileAgain() throws IOException {
    files.write("a", "1");
    step.poll();
    files.touch("a");

    assertThat(listed(step)).containsExactly("a");
  }

  @Test
  void listsAFileMovedInWithAnOldTimeOnce() throws IOException {
    files.write("new", "1");
    step.poll();
    files.write("old", "2");
    files.date("old", Instant.parse("2001-01-01T00:00:00Z"));

    assertThat(listed(step)).containsExactly("old");
    assertThat(listed(step)).isEmpty();
  }

  @Test
  void listsAgainWhatWasRolledBack() throws IOException {
    files.write("a", "1");
    step.poll();
    step.state().clear();

    assertThat(listed(step)).containsExactly("a");
  }

  @Test
  void forgetsFilesThatHaveGone() throws IOException {
    files.write("a", "1");
    step.poll();
    Files.delete(files.path("a"));
    step.poll();

    assertThat(step.state()).containsOnlyKeys("version");
  }

  @Test
  void refusesTheStateOfALaterRelease() {
    step.state().put("version", "2");

    assertThatThrownBy(step::poll)
        .isInstanceOf(BadDataException.class)
        .hasMessageContaining("version \"2\"");
  }

  @Test
  void listsEverythingEachTimeWithoutTracking() throws IOException {
    files.write("a", "1");
    StepTester untracked =
        files.step(ListFile.SPEC, "Input Directory: DIR\nlisting-strategy: none");
    untracked.poll();

    assertThat(listed(untracked)).containsExactly("a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          File Filter: '[^.].*'                         | old a.csv b.txt c.csv
          File Filter: .*\\.csv                         | a.csv c.csv
          File Filter: .*, Ignore Hidden Files: false   | old a.csv .hidden b.txt c.csv
          Recurse Subdirectories: false                 | old a.csv
          Path Filter: sub/deep                         | c.csv
          Minimum File Size: 2 B, Maximum File Size: 2B | b.txt
          Minimum File Age: 1 day                       | old
          Maximum File Age: 1 day                       | a.csv b.txt c.csv
          """)
  void filters(String properties, String expected) throws IOException {
    files.write("a.csv", "1");
    files.write(".hidden", "1");
    files.write("sub/b.txt", "22");
    files.write("sub/deep/c.csv", "333");
    files.write("old", "");
    files.date("old", Instant.EPOCH);
    Files.createSymbolicLink(files.path("sub/loop"), files.root);

    assertThat(listed(files.step(ListFile.SPEC, "{Input Directory: DIR, " + properties + "}")))
        .containsExactly(expected.split(" ", -1));
  }

  @Test
  void writesOneListingAsRecords() throws IOException {
    files.write("a", "1");
    files.write("b", "22");
    StepTester records =
        files
            .step(ListFile.SPEC, "{Input Directory: DIR, Record Writer: text}")
            .service("text", FreeFormTextRecordSetWriter.SPEC, "Text: ${path}/${filename} ${size}");

    assertThat(records.poll().text("success").lines())
        .containsExactly(files.path("a") + " 1", files.path("b") + " 2");
    assertThat(records.poll().all("success")).isEmpty();
  }

  @Test
  void refusesFiltersThatNoFileCanPass() {
    assertThatThrownBy(
            files.step(
                    ListFile.SPEC,
                    "{Input Directory: DIR, Minimum File Size: 2 KB, Maximum File Size: 1 KB}")
                ::step)
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("no file can match");
  }
}
