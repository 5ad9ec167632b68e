package dev.runnel.engine.run;

import static dev.runnel.engine.Flows.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.api.FlowFile;
import dev.runnel.api.RetryException;
import dev.runnel.api.UnavailableException;
import dev.runnel.api.content.Content;
import dev.runnel.engine.Flows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class RetryTest {
  private static final String FLOW = "{input: put, steps: {put: {type: Put, to: output}}}";
  private static final Limits IMPATIENT = Flows.limits(100, 1 << 20, Duration.ofMillis(50));
  private static final String[] NUMBERS =
      IntStream.range(0, 50).mapToObj(Integer::toString).toArray(String[]::new);

  private Flows flows;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    flows = new Flows(folder);
  }

  private void destination(Function<String, IOException> refusal) {
    flows.step(
        "Put",
        (input, output) -> {
          IOException refused = refusal.apply(input.content().text());
          if (refused != null) {
            throw refused;
          }
          output.send(SUCCESS, input);
        });
  }

  @Test
  void sitsOutAnOutageAndKeepsTheOrder() throws IOException {
    AtomicInteger calls = new AtomicInteger();
    destination(
        _ -> calls.incrementAndGet() % 40 > 10 ? new UnavailableException("down", null) : null);

    var run = flows.run(FLOW, NUMBERS);

    assertThat(run.outputs).containsExactly(NUMBERS);
    assertThat(run.ending).isEqualTo(Ending.DONE);
  }

  @Test
  void givesUpOnALongOutageWithoutAcknowledgingOrDeadLettering() throws IOException {
    destination(_ -> new UnavailableException("connection refused", null));

    var run = flows.run(IMPATIENT, FLOW, NUMBERS);

    assertThat(run.ending).isEqualTo(Ending.UNFINISHED);
    assertThat(run.results).isEmpty();
    assertThat(flows.deadLetters()).isEmpty();
    assertThat(flows.log())
        .anyMatch(
            line -> line.contains("stopped: step \"put\"") && line.contains("connection refused"));
  }

  @Test
  void doesNotGiveUpDuringAnAttemptThatTakesLong() throws IOException {
    AtomicInteger calls = new AtomicInteger();
    Semaphore ticks = new Semaphore(0);
    destination(
        _ -> {
          if (calls.incrementAndGet() == 1) {
            return new UnavailableException("down", null);
          }
          ticks.drainPermits();
          ticks.acquireUninterruptibly(6);
          return null;
        });
    Engine engine =
        new Engine(
            flows.plan(FLOW, true), Flows.limits(100, 1 << 20, Duration.ofMillis(300)), true);

    engine.feed(
        "test", () -> engine.submit(FlowFile.of(Content.of("slow")), new Flows.Collector(false)));

    assertThat(engine.await(ticks::release)).isEqualTo(Ending.DONE);
  }

  @Test
  void blamesNothingWhileEverythingFails() throws IOException {
    destination(text -> text.equals("0") ? null : new IOException("500"));

    assertThat(flows.run(IMPATIENT, FLOW, NUMBERS).ending).isEqualTo(Ending.UNFINISHED);
    assertThat(flows.deadLetters()).isEmpty();
  }

  @Test
  void deadLettersWhatKeepsFailingWhileOthersPass() throws IOException {
    destination(
        text ->
            text.matches("7|2.")
                ? new RetryException("500", null).describedBy(Map.of("status", "500"))
                : null);

    var run = flows.run(FLOW, NUMBERS);

    assertThat(run.outputs).hasSize(39);
    assertThat(flows.deadLetters())
        .hasSize(11)
        .allMatch(
            letter -> letter.contains("keeps-failing") && letter.contains("\"status\":\"500\""));
  }

  @Test
  void usesARetryRelationshipThatIsConnected() throws IOException {
    destination(_ -> new UnavailableException("down", null));

    var run = flows.run("{input: put, steps: {put: {type: Put, to: {retry: output}}}}", "x");

    assertThat(run.outputs).containsExactly("x");
  }

  @Test
  void turnsAWaitingCallerAwayDuringAnOutageAndServesTheNextAfterIt() throws Exception {
    AtomicBoolean down = new AtomicBoolean(true);
    destination(_ -> down.get() ? new UnavailableException("down", null) : null);
    Duration minute = Duration.ofMinutes(1);
    Limits limits =
        new Limits(
            1,
            1 << 20,
            Duration.ofMillis(5),
            Duration.ofMillis(5),
            minute,
            Duration.ofMillis(20),
            minute);
    Engine engine = new Engine(flows.plan(FLOW, true), limits, false);
    CompletableFuture<Ending> ending = CompletableFuture.supplyAsync(() -> engine.await(() -> {}));
    Flows.Collector caller = new Flows.Collector(true);

    engine.submit(FlowFile.of(Content.of("first")), caller);
    assertThat(caller.results.take()).isInstanceOf(Caller.Abandoned.class);
    down.set(false);
    engine.submit(FlowFile.of(Content.of("second")), caller);
    assertThat(caller.results.take()).isEqualTo(new Caller.Done());
    engine.stop();

    assertThat(ending.get()).isEqualTo(Ending.DONE);
    assertThat(caller.outputs).containsExactly("second");
  }

  @Test
  void acknowledgesNothingWhileADeadLetterCannotBeStored(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("state"), "a file where the folder should be");

    var run = new Flows(folder).run(IMPATIENT, "{input: a, steps: {a: {type: RefuseBad}}}", "bad");

    assertThat(run.ending).isEqualTo(Ending.UNFINISHED);
    assertThat(run.results).isEmpty();
  }
}
