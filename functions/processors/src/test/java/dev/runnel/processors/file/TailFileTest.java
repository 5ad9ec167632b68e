package dev.runnel.processors.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Relationship;
import dev.runnel.api.Source;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import dev.runnel.records.BadDataException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TailFileTest {
  private static final String SINGLE = "File(s) to Tail: DIR/app.log\n";
  private static final String MULTIPLE =
      "Tailing mode: Multiple files\nBase directory: DIR\nFile(s) to Tail: .*\\.log\n";

  private final Sandbox files;
  private StepTester step;

  TailFileTest(@TempDir Path folder) {
    files = new Sandbox(folder);
    step = files.step(TailFile.SPEC, SINGLE);
  }

  private void configure(String properties) {
    Map<String, String> state = step.state();
    step = files.step(TailFile.SPEC, properties);
    step.state().putAll(state);
  }

  private List<String> poll() throws IOException {
    return step.poll().texts("success");
  }

  @Test
  void sendsOnlyNewLines() throws IOException {
    files.append("app.log", "a\nb\n");
    FlowFile first = step.poll().only("success");
    files.append("app.log", "c\n");

    assertThat(first.content().text()).isEqualTo("a\nb\n");
    assertThat(first.attribute("filename")).matches("app\\.0-4\\.[0-9a-f]{16}\\.log");
    assertThat(first.attribute("tailfile.original.path"))
        .isEqualTo(files.path("app.log").toString());
    assertThat(poll()).containsExactly("c\n");
  }

  @Test
  void sendsNothingAgainWhenTheFileIsTouched() throws IOException {
    files.append("app.log", "a\n");
    poll();
    files.touch("app.log");

    assertThat(poll()).isEmpty();
  }

  @Test
  void waitsForTheRestOfALineOfACharacterAndOfACrlf() throws IOException {
    byte[] bytes = "北京\r\n".getBytes(UTF_8);
    for (int i = 0; i < bytes.length - 1; i++) {
      files.append("app.log", new byte[] {bytes[i]});
      assertThat(poll()).isEmpty();
    }
    files.append("app.log", "\n");

    assertThat(poll()).containsExactly("北京\r\n");
  }

  @Test
  void waitsForAFileThatIsNotThereYet() throws IOException {
    configure(SINGLE + "Initial Start Position: Current Time");
    assertThat(poll()).isEmpty();
    files.append("app.log", "a\n");

    assertThat(poll()).containsExactly("a\n");
    assertThat(step.log()).singleElement().asString().contains("does not exist");
  }

  @Test
  void replaysUnderTheSameNameAfterARollback() throws IOException {
    files.append("app.log", "a\n");
    poll();
    Map<String, String> saved = Map.copyOf(step.state());
    files.append("app.log", "b\n");
    String name = step.poll().only("success").attribute("filename");

    step.state().putAll(saved);
    Outcome replay = step.poll();

    assertThat(replay.text("success")).isEqualTo("b\n");
    assertThat(replay.only("success").attribute("filename")).isEqualTo(name);
  }

  @Test
  void cutsABacklogAtLineEndsAndKeepsALongLineWhole() throws IOException {
    String backlog = "0123456789\n".repeat(500_000) + "x".repeat(5 << 20) + "\n";
    files.append("app.log", backlog);

    List<String> pieces = poll();

    assertThat(pieces).hasSize(3).allMatch(piece -> piece.endsWith("\n"));
    assertThat(pieces.getFirst().length()).isLessThanOrEqualTo(LineCutter.USUAL_SIZE);
    assertThat(String.join("", pieces).equals(backlog)).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"Beginning of Time, 1 2 3 45", "Beginning of File, 3 45", "Current Time, 45"})
  void startsWhereItIsTold(String position, String lines) throws IOException {
    files.append("app.b.log", "1\n");
    files.append("app.a.log", "2\n");
    files.append("app.log", "3\n4");
    configure(
        SINGLE
            + "Rolling Filename Pattern: ${filename}.?.log\nInitial Start Position: "
            + position);
    String first = String.join("", poll());
    files.append("app.log", "5\n");

    assertThat(first + String.join("", poll())).isEqualTo(lines.replace(' ', '\n') + "\n");
  }

  @Test
  void followsARenameThatNoPatternDescribes() throws IOException {
    files.append("app.log", "a\n");
    poll();
    files.append("app.log", "b\n");
    files.rename("app.log", "yesterday");
    files.append("app.log", "c\n");

    assertThat(poll()).containsExactly("b\n", "c\n");
    files.append("yesterday", "late\n");
    assertThat(poll()).containsExactly("late\n");
  }

  @Test
  void sendsTheUnendedLastLineOfARolledFileOnlyAfterTheGracePeriod() throws IOException {
    configure(SINGLE + "Post-Rollover Tail Period: 1 day");
    files.append("app.log", "a\nb");
    poll();
    files.rename("app.log", "app.log.1");

    assertThat(poll()).isEmpty();
    files.date("app.log.1", Instant.EPOCH);
    assertThat(poll()).containsExactly("b");
  }

  @Test
  void joinsALineThatCopyAndTruncateCutInTwo() throws IOException {
    files.append("app.log", "a\n");
    poll();
    files.append("app.log", "b\nha");
    files.copy("app.log", "app.log.1");
    files.write("app.log", "");

    assertThat(poll()).containsExactly("b\n");
    files.append("app.log", "lf\n");
    assertThat(poll()).containsExactly("half\n");
    assertThat(poll()).isEmpty();
  }

  @Test
  void readsNothingTwiceWhenItPollsBetweenTheCopyAndTheTruncation() throws IOException {
    files.append("app.log", "a\n");
    poll();
    files.copy("app.log", "app.log.1");
    assertThat(poll()).isEmpty();
    files.write("app.log", "b\n");

    assertThat(poll()).containsExactly("b\n");
    assertThat(step.log()).isEmpty();
  }

  @Test
  void noticesARotationThatComesWhileItWaitsForRoom() throws IOException {
    files.append("app.log", "a\n");
    poll();
    files.append("app.log", "b\n");
    files.copy("app.log", "app.log.1");
    files.write("app.log", "c\n");
    List<String> sent = new ArrayList<>();
    Output output =
        new Output() {
          @Override
          public void send(Relationship relationship, FlowFile flowFile) throws IOException {
            sent.add(flowFile.content().text());
            if (sent.size() == 1) {
              files.copy("app.log", "app.log.2");
              files.write("app.log", "d\n");
            }
          }

          @Override
          public void remember(String key, @Nullable String value) {
            step.state().compute(key, (_, _) -> value);
          }

          @Override
          public void reject(Relationship relationship, FlowFile flowFile, BadDataException fault) {
            throw fault;
          }

          @Override
          public void whenAcknowledged(Action action) {}
        };

    assertThat(((Source) step.step()).poll(arrival -> arrival.sendTo(output))).isTrue();
    sent.addAll(poll());

    assertThat(sent).containsExactly("b\n", "c\n", "d\n");
  }

  @Test
  void skipsTheHoleThatAWriterLeavesAfterTruncation() throws IOException {
    files.append("app.log", "first\n");
    poll();
    files.write("app.log", "\0\0\0\0\0\0second\n");

    assertThat(poll()).containsExactly("second\n");
    assertThat(step.log()).singleElement().asString().contains("truncated");
  }

  @Test
  void namesTheSameLinesDifferentlyInANewFile() throws IOException {
    files.append("app.log", "a\n");
    String first = step.poll().only("success").attribute("filename");
    files.write("app.log", "");
    poll();
    files.append("app.log", "a\n");

    assertThat(step.poll().only("success").attribute("filename")).isNotEqualTo(first);
  }

  @Test
  void goesOnInAFileThatAnEditorReplaced() throws IOException {
    files.append("app.log", "a\n");
    poll();
    files.write("draft", "a\nb\n");
    files.rename("draft", "app.log");

    assertThat(poll()).containsExactly("b\n");
  }

  @Test
  void leavesCompressedFilesAlone() throws IOException {
    configure(SINGLE + "Rolling Filename Pattern: app.log*");
    poll();
    files.append("app.log.2.gz", "binary\n");

    assertThat(poll()).isEmpty();
  }

  @Test
  void keepsItsPlaceWhileTheFolderIsAway() throws IOException {
    configure("File(s) to Tail: DIR/volume/日志");
    files.write("volume/日志", "a\n");
    poll();
    files.rename("volume", "away");
    poll();
    files.rename("away", "volume");
    files.append("volume/日志", "b\n");

    assertThat(poll()).containsExactly("b\n");
  }

  @Test
  void letsGoOfALogThatTheFlowNoLongerNames() throws IOException {
    files.append("app.log", "a\n");
    poll();
    configure("File(s) to Tail: DIR/other.log");
    files.append("app.log", "b\n");
    files.append("other.log", "c\n");

    assertThat(poll()).containsExactly("c\n");
  }

  @Test
  void tellsApartFilesThatStartWithTheSameHeader() throws IOException {
    String header = "column,".repeat(500) + "\n";
    configure(MULTIPLE + "Lookup frequency: 0 sec");
    files.append("a.log", header);
    poll();
    files.append("b.log", header + "2\n");
    files.append("a.log", "1\n");

    Outcome outcome = step.poll();

    assertThat(outcome.texts("success")).containsExactly("1\n", header + "2\n");
    assertThat(Sandbox.attribute(outcome, "filename")).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({"false, 1", "true, 2"})
  void looksInSubfoldersIfAsked(boolean recursive, int found) throws IOException {
    configure(MULTIPLE + "Recursive lookup: " + recursive);
    files.write("a.log", "1\n");
    files.write("sub/a.log", "1\n");
    files.write("a.txt", "1\n");

    assertThat(Sandbox.attribute(step.poll(), "filename")).hasSize(found).doesNotHaveDuplicates();
  }

  @Test
  void looksForNewLogsOnlyAsOftenAsAsked() throws IOException {
    configure(MULTIPLE);
    poll();
    files.append("a.log", "1\n");

    assertThat(poll()).isEmpty();
  }

  @Test
  void doesNotStartOnAnOldLogButFinishesOne() throws IOException {
    configure(MULTIPLE);
    files.append("known.log", "1\n");
    files.append("old.log", "old\n");
    files.date("old.log", Instant.EPOCH);
    assertThat(poll()).containsExactly("1\n");
    files.append("known.log", "2\n");
    files.date("known.log", Instant.EPOCH);

    assertThat(poll()).containsExactly("2\n");
  }

  @Test
  void waitsAtANulIfAsked() throws IOException {
    configure(SINGLE + "Reread when NUL encountered: true");
    files.write("app.log", "a\n\0\0c\n");
    assertThat(poll()).containsExactly("a\n");
    files.write("app.log", "a\nb\nc\n");

    assertThat(poll()).containsExactly("b\nc\n");
  }

  @Test
  void holdsAMessageUntilTheNextStartsOrItIsTooLong() throws IOException {
    configure(SINGLE + "Line Start Pattern: \\d\nMax Buffer Size: 20 B");
    files.append("app.log", "1 error\n  at a\n");
    assertThat(poll()).isEmpty();
    files.append("app.log", "  at b\n2 error\n");
    assertThat(poll()).containsExactly("1 error\n  at a\n  at b\n");
    files.append("app.log", "  at a\n  at b\n");

    assertThat(poll()).containsExactly("2 error\n  at a\n  at b\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {tail-mode: Multiple files, File to Tail: x}                             | Base directory
          {tail-mode: Multiple files, File to Tail: '*.log', Base directory: logs} | regular expression
          {File to Tail: x, Rolling Filename Pattern: old/*}                       | not a pattern for a name
          """)
  void refusesAtLoad(String properties, String message) {
    assertThatThrownBy(StepTester.of(TailFile.SPEC, properties)::step)
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(message);
  }
}
