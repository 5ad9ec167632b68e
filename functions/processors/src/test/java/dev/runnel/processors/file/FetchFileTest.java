package dev.runnel.processors.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.testing.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FetchFileTest {
  private static final String MOVE =
      "Completion Strategy: Move File\nMove Destination Directory: DIR/done\n";

  private final Sandbox files;

  FetchFileTest(@TempDir Path folder) throws IOException {
    files = new Sandbox(folder);
    files.write("in/告警.txt", "new");
  }

  private Outcome fetch(String properties, String filename) throws IOException {
    return files
        .step(FetchFile.SPEC, properties)
        .run("before", Map.of("absolute.path", files.root + "/in/", "filename", filename));
  }

  @Test
  void readsTheListedFileAndLeavesIt() throws IOException {
    assertThat(fetch("", "告警.txt").acknowledge().text("success")).isEqualTo("new");
    assertThat(files.names()).containsExactly("in/告警.txt");
  }

  @Test
  void routesAMissingFileToNotFound() throws IOException {
    assertThat(fetch("", "other").text("not.found")).isEqualTo("before");
  }

  @Test
  void refusesAFilenameThatLeavesTheFolder() throws IOException {
    files.write("private", "secret");

    assertThat(fetch("", "../private").only("failure").attribute("error.code"))
        .isEqualTo("bad-path");
  }

  @Test
  void deletesOnAcknowledgement() throws IOException {
    Outcome outcome = fetch("Completion Strategy: Delete File", "告警.txt");

    assertThat(files.names()).hasSize(1);
    outcome.acknowledge();
    assertThat(files.names()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Completion Strategy: Delete File", MOVE})
  void leavesAFileThatChangedInFlight(String properties) throws IOException {
    Outcome outcome = fetch(properties, "告警.txt");
    files.append("in/告警.txt", "er");

    outcome.acknowledge();

    assertThat(files.names()).containsExactly("in/告警.txt");
  }

  @Test
  void movesUnderAnotherNameIfItsOwnIsTaken() throws IOException {
    fetch(MOVE, "告警.txt").acknowledge();
    files.write("in/告警.txt", "newer");
    fetch(MOVE, "告警.txt").acknowledge();

    assertThat(files.names()).hasSize(2).first().asString().matches("done/告警-.{36}\\.txt");
    assertThat(files.read("done/告警.txt")).isEqualTo("new");
  }

  @ParameterizedTest
  @CsvSource({
    "Replace File, success, new, 1",
    "Keep Existing, success, old, 1",
    "Fail, failure, old, 2"
  })
  void resolvesAConflict(String strategy, String relationship, String kept, int left)
      throws IOException {
    files.write("done/告警.txt", "old");

    Outcome outcome = fetch(MOVE + "Move Conflict Strategy: " + strategy, "告警.txt").acknowledge();

    assertThat(outcome.relationships()).containsExactly(relationship);
    assertThat(files.read("done/告警.txt")).isEqualTo(kept);
    assertThat(files.names()).hasSize(left);
  }

  @Test
  void needsSomewhereToMoveTo() {
    assertThatThrownBy(files.step(FetchFile.SPEC, "Completion Strategy: Move File")::step)
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("Move Destination Directory");
  }
}
