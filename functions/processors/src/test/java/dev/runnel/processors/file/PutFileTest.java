package dev.runnel.processors.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.FlowFile;
import dev.runnel.api.RetryException;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import dev.runnel.processors.file.storage.LocalStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PutFileTest {
  private final Sandbox files;

  PutFileTest(@TempDir Path folder) {
    files = new Sandbox(folder);
  }

  private Outcome put(String properties, String filename) throws IOException {
    return files
        .step(PutFile.SPEC, "Directory: DIR/out\n" + properties)
        .run("new", Map.of("filename", filename));
  }

  @Test
  void failsOnlyTheBadFilesOfABatch() throws IOException {
    FlowFile[] batch =
        Stream.of("a", "../b", "a", "c")
            .map(name -> FlowFile.of(Content.of(name), Map.of("filename", name)))
            .toArray(FlowFile[]::new);

    Outcome outcome = files.step(PutFile.SPEC, "Directory: DIR/out").run(batch);

    assertThat(outcome.texts("success")).containsExactly("a", "c");
    assertThat(outcome.texts("failure")).containsExactly("../b", "a");
    assertThat(files.names()).containsExactlyInAnyOrder("out/a", "out/c");
  }

  @Test
  void makesTheFolderAndLeavesOnlyTheFile() throws IOException {
    assertThat(put("", "北京.txt").text("success")).isEqualTo("new");
    assertThat(files.names()).containsExactly("out/北京.txt");
    assertThat(files.read("out/北京.txt")).isEqualTo("new");
  }

  @ParameterizedTest
  @CsvSource({"replace, success, new", "ignore, success, old", "fail, failure, old"})
  void resolvesAConflict(String strategy, String relationship, String kept) throws IOException {
    files.write("out/a", "old");

    assertThat(put("Conflict Resolution Strategy: " + strategy, "a").relationships())
        .containsExactly(relationship);
    assertThat(files.read("out/a")).isEqualTo(kept);
    assertThat(files.names()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"../x", "a/b", "..", ".", "", "a\0b"})
  void failsAFilenameThatIsNotOneName(String filename) throws IOException {
    assertThat(put("", filename).only("failure").attribute("error.code")).isEqualTo("bad-filename");
    assertThat(files.names()).isEmpty();
  }

  @Test
  void takesNamesUpToTheFileSystemsLimit() throws IOException {
    assertThat(put("", "长".repeat(85)).relationships()).containsExactly("success");
    assertThat(put("", "长".repeat(86)).relationships()).containsExactly("failure");
  }

  @ParameterizedTest
  @CsvSource({
    "DIR/out/${a}, ..",
    "DIR/out/${a}, x/../../y",
    "DIR/out/${a}${a}, .",
    "DIR/out/.${a}, .",
    "${a}DIR, ''"
  })
  void failsAnAttributeThatLeavesTheDirectory(String directory, String value) throws IOException {
    Outcome outcome =
        files.step(PutFile.SPEC, "Directory: " + directory).run("x", Map.of("a", value));

    assertThat(outcome.only("failure").attribute("error.code")).isEqualTo("bad-path");
    assertThat(files.names()).isEmpty();
  }

  @Test
  void allowsTypedDotsAndSubfoldersFromAttributes() throws IOException {
    files
        .step(PutFile.SPEC, "Directory: DIR/a/../out/${path}")
        .run("x", Map.of("path", "/2024/01..02/", "filename", "f"));

    assertThat(files.names()).containsExactly("out/2024/01..02/f");
  }

  @Test
  void leavesTheOldFileAndNoDraftWhenWritingBreaksOff() throws IOException {
    files.write("a", "old");
    Content vanished = Content.ofFile(files.write("source", "new"));
    Files.delete(files.path("source"));
    StepTester step =
        files.step(PutFile.SPEC, "Directory: DIR\nConflict Resolution Strategy: replace");

    assertThatThrownBy(() -> step.run(FlowFile.of(vanished, Map.of("filename", "a"))))
        .isInstanceOf(IOException.class);
    assertThat(files.names()).containsExactly("a");
    assertThat(files.read("a")).isEqualTo("old");
  }

  @Test
  void neverRenamesOverAnotherWritersFile() throws IOException {
    Path draft = files.write("draft", "ours");
    Path target = files.write("target", "theirs");

    assertThat(new LocalStorage().rename(draft.toString(), target.toString(), false)).isFalse();
    assertThat(target).hasContent("theirs");
  }

  @ParameterizedTest
  @ValueSource(strings = {"640", "rw-r-----"})
  void setsPermissionsAndTime(String permissions) throws IOException {
    put("Last Modified Time: 2020-01-01T08:00:00+0800\nPermissions: " + permissions, "a");

    assertThat(Files.getPosixFilePermissions(files.path("out/a")))
        .isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
    assertThat(Files.getPosixFilePermissions(files.path("out")))
        .isEqualTo(PosixFilePermissions.fromString("rwxr-x---"));
    assertThat(Files.getLastModifiedTime(files.path("out/a")).toInstant())
        .isEqualTo("2020-01-01T00:00:00Z");
  }

  @ParameterizedTest
  @CsvSource({
    "'Owner: nobody-of-this-name', unknown-owner",
    "'Permissions: ${filename}', bad-permissions",
    "'Last Modified Time: ${filename}', bad-time",
    "'Create Missing Directories: false', no-such-folder"
  })
  void failsWhatCannotBeDone(String property, String code) throws IOException {
    assertThat(put(property, "a").only("failure").attribute("error.code")).isEqualTo(code);
    assertThat(files.names()).isEmpty();
  }

  @Test
  void failsWhenTheFolderIsFull() throws IOException {
    assertThat(put("Maximum File Count: 1", "a").relationships()).containsExactly("success");
    assertThat(put("Maximum File Count: 1", "b").relationships()).containsExactly("failure");
  }

  @Test
  void blamesNoDataWhenTheFolderCannotBeMade() throws IOException {
    files.write("out", "a file");

    assertThatThrownBy(() -> put("", "a"))
        .isInstanceOf(RetryException.class)
        .hasMessageContaining("a file is in the way");
  }

  @Test
  void refusesWrongPermissionsAtLoad() {
    assertThatThrownBy(() -> put("Permissions: 999", "a")).isInstanceOf(ConfigException.class);
  }
}
