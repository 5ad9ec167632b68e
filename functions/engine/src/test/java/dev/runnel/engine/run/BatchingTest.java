package dev.runnel.engine.run;

import static dev.runnel.engine.Flows.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.api.BatchProcessor;
import dev.runnel.api.FlowFile;
import dev.runnel.api.UnavailableException;
import dev.runnel.engine.Flows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class BatchingTest {
  private static final String FLOW =
      "{input: split, steps: {split: {type: Split, to: put}, put: {type: Put, to: output}}}";

  private final List<List<String>> stored = new CopyOnWriteArrayList<>();
  private final AtomicInteger outages = new AtomicInteger();
  private Flows flows;

  /** Takes "a/3" for one of three fragments of group "a". */
  private final class Put implements BatchProcessor {
    @Override
    public int batchSize() {
      return 4;
    }

    @Override
    public Optional<Group> groupOf(FlowFile flowFile) {
      String[] parts = text(flowFile).split("/", -1);
      return parts.length == 1
          ? Optional.empty()
          : Optional.of(new Group(parts[0], Integer.parseInt(parts[1]), Duration.ofHours(1)));
    }

    @Override
    public void process(List<? extends Item> batch) throws IOException {
      if (outages.getAndDecrement() > 0) {
        throw new UnavailableException("down", null);
      }
      stored.add(batch.stream().map(item -> text(item.flowFile())).toList());
      for (Item item : batch) {
        item.send(SUCCESS, item.flowFile());
      }
    }

    private static String text(FlowFile flowFile) {
      try {
        return flowFile.content().text();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @BeforeEach
  void setUp(@TempDir Path folder) {
    flows = new Flows(folder).add(Flows.spec("Put").buildBatching(_ -> new Put()));
  }

  @Test
  void keepsTheOrderAndTheBatchSizeThroughAnOutage() throws IOException {
    outages.set(5);

    var run = flows.run(FLOW, "1,2,3,4,5", "6,7,8,9");

    assertThat(run.outputs).containsExactly("1", "2", "3", "4", "5", "6", "7", "8", "9");
    assertThat(stored).allMatch(batch -> batch.size() <= 4);
  }

  @Test
  void handsOverAGroupWholeEvenWhenItIsLargerThanTheQueue() throws IOException {
    outages.set(3);

    var run =
        flows.run(
            Flows.limits(2, 1 << 20, Duration.ofMinutes(1)),
            FLOW,
            "a/6,a/6,b/2,a/6,x,a/6,b/2,a/6,a/6");

    assertThat(stored)
        .containsExactlyInAnyOrder(
            Collections.nCopies(6, "a/6"), List.of("b/2", "b/2"), List.of("x"));
    assertThat(run.results).containsExactly(new Caller.Done());
  }

  @Test
  void failsAGroupThatCanNoLongerBeCompleted() throws IOException {
    var run = flows.run(FLOW, "a/3,a/3");

    assertThat(stored).isEmpty();
    assertThat(run.ending).isEqualTo(Ending.DEAD_LETTERS);
    assertThat(flows.deadLetters())
        .hasSize(2)
        .allMatch(letter -> letter.contains("only 2 of the 3 fragments"));
  }
}
