package dev.runnel.engine.run;

import static dev.runnel.engine.Flows.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.FlowFile;
import dev.runnel.api.UnavailableException;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.ProcessorSpec.Trait;
import dev.runnel.engine.Flows;
import dev.runnel.engine.flow.InvalidFlowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class SourceTest {
  private static final String FLOW =
      "{steps: {count: {type: Count, to: put}, put: {type: Put, concurrency: 4, to: output}}}";

  private final AtomicInteger last = new AtomicInteger(10);
  private final AtomicInteger admitted = new AtomicInteger();
  private final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
  private Path folder;
  private Flows flows;

  @BeforeEach
  void setUp(@TempDir Path temporary) {
    folder = temporary;
    flows =
        new Flows(folder)
            .add(
                Flows.spec("Count")
                    .traits(Trait.STATEFUL)
                    .buildSource(
                        config ->
                            intake -> {
                              int next =
                                  Integer.parseInt(
                                          Objects.requireNonNullElse(
                                              config.host().state().get("at"), "0"))
                                      + 1;
                              if (next > last.get()) {
                                return false;
                              }
                              intake.admit(
                                  output -> {
                                    admitted.incrementAndGet();
                                    output.remember("at", Integer.toString(next));
                                    output.whenAcknowledged(() -> acknowledged.add(next));
                                    output.send(
                                        SUCCESS, FlowFile.of(Content.of(Integer.toString(next))));
                                  });
                              return true;
                            }));
    flows.step("Put", (input, output) -> output.send(SUCCESS, input));
  }

  @Test
  void carriesOnFromItsCheckpoint() throws IOException {
    assertThat(flows.run(FLOW).outputs).hasSize(10);
    last.set(12);

    assertThat(flows.run(FLOW).outputs).containsExactlyInAnyOrder("11", "12");
    assertThat(folder.resolve("state/checkpoints/count.json"))
        .hasContent("{\"version\":1,\"type\":\"Count\",\"values\":{\"at\":\"12\"}}");
  }

  @Test
  void savesOnlyUpToTheFirstArrivalThatIsNotSafe() throws IOException {
    flows.step(
        "Put",
        (input, output) -> {
          if (input.content().text().equals("4")) {
            throw new UnavailableException("down", null);
          }
          output.send(SUCCESS, input);
        });
    assertThat(flows.run(Flows.limits(100, 1 << 20, Duration.ofMillis(200)), FLOW).ending)
        .isEqualTo(Ending.UNFINISHED);
    assertThat(acknowledged).doesNotContain(4);

    flows.step("Put", (input, output) -> output.send(SUCCESS, input));
    assertThat(flows.run(FLOW).outputs)
        .containsExactlyInAnyOrder("4", "5", "6", "7", "8", "9", "10");
  }

  @Test
  void holdsASourceBackByCountAndByBytes() throws IOException {
    for (Limits limits :
        List.of(
            Flows.limits(3, 1 << 20, Duration.ofMillis(50)),
            Flows.limits(1000, 400, Duration.ofMillis(50)))) {
      admitted.set(0);
      last.set(1000);
      flows.step(
          "Put",
          (_, _) -> {
            throw new UnavailableException("down", null);
          });

      flows.run(limits, FLOW);

      assertThat(admitted.get()).isBetween(1, 3);
    }
  }

  @Test
  void finishesTheWorkInFlightWhenStopped() throws Exception {
    last.set(Integer.MAX_VALUE);

    Engine[] engine = new Engine[1];
    flows.step(
        "Put",
        (input, output) -> {
          if (input.content().text().equals("20")) {
            engine[0].stop();
          }
          output.send(SUCCESS, input);
        });
    engine[0] = new Engine(flows.plan(FLOW, true), Flows.QUICK, false);
    Flows.Collector caller = new Flows.Collector(false);

    engine[0].startSources(caller);

    assertThat(engine[0].await(() -> {})).isEqualTo(Ending.DONE);
    assertThat(caller.outputs).hasSize(admitted.get());
    assertThat(folder.resolve("state/checkpoints/count.json"))
        .content()
        .contains("\"" + admitted.get() + "\"");
  }

  @Test
  void refusesStateThatIsInUseDamagedOrNewer() throws IOException {
    Engine first = new Engine(flows.plan(FLOW, true), Flows.QUICK, true);
    assertThatThrownBy(() -> flows.run(FLOW))
        .isInstanceOf(InvalidFlowException.class)
        .hasMessageContaining("another run");
    first.await(() -> {});

    Files.writeString(folder.resolve("state/checkpoints/count.json"), "{\"version\":2}");
    assertThatThrownBy(() -> flows.run(FLOW)).hasMessageContaining("newer Runnel");
    Files.writeString(folder.resolve("state/checkpoints/count.json"), "{\"version\":1,\"val");
    assertThatThrownBy(() -> flows.run(FLOW)).hasMessageContaining("cannot use the checkpoint");
  }

  @Test
  void firesAStepThatNothingLeadsTo() throws IOException {
    flows.step(
        "Fetch",
        (input, output) -> output.send(SUCCESS, input.withContent(Content.of("fetched"))),
        Trait.SCHEDULABLE);

    var run =
        flows.run(
            "{steps: {a: {type: Fetch, to: output}, b: {type: Fetch, schedule: '0 0 1 * * ?', to: [output, c]}, c: {type: Fetch}}}");

    assertThat(run.outputs).containsExactly("fetched", "fetched");
  }
}
