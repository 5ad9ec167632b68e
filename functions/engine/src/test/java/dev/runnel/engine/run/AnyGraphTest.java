package dev.runnel.engine.run;

import static dev.runnel.engine.Flows.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.api.UnavailableException;
import dev.runnel.api.content.Content;
import dev.runnel.engine.Flows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Any graph finishes under the smallest budget, and delivers what a walk of it predicts. */
class AnyGraphTest {
  private static final int HOPS = 5;

  @Property(seed = "7", tries = 60, shrinking = ShrinkingMode.OFF)
  void deliversEveryCopy(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    int size = 2 + random.nextInt(5);
    List<List<Integer>> edges = new ArrayList<>();
    StringBuilder yaml = new StringBuilder("input: s0\nsteps:\n");
    for (int i = 0; i < size; i++) {
      edges.add(random.ints(random.nextInt(4), 0, size).distinct().boxed().toList());
      String targets =
          edges.get(i).stream().map(target -> ", s" + target).collect(Collectors.joining());
      yaml.append(
          "  s"
              + i
              + ": {type: Hop, to: [output"
              + targets
              + "]"
              + (random.nextBoolean() ? ", concurrency: 2}\n" : "}\n"));
    }
    AtomicInteger calls = new AtomicInteger();
    Path folder = Files.createTempDirectory(Path.of("target"), "graph");
    Flows flows =
        new Flows(folder)
            .step(
                "Hop",
                (input, output) -> {
                  if (calls.incrementAndGet() % 7 == 0) {
                    throw new UnavailableException("down", null);
                  }
                  String path = input.content().text();
                  if (path.length() < HOPS) {
                    output.send(SUCCESS, input.withContent(Content.of(path + ".")));
                  }
                });

    var run = flows.run(Flows.limits(1, 1, Duration.ofMinutes(1)), yaml.toString(), "", "", "");

    assertThat(run.ending).isEqualTo(Ending.DONE);
    assertThat(run.results).hasSize(3);
    assertThat(run.outputs).as(yaml.toString()).hasSize(3 * visits(edges, 0, HOPS));
  }

  private static int visits(List<List<Integer>> edges, int step, int hops) {
    return hops == 0
        ? 0
        : 1 + edges.get(step).stream().mapToInt(next -> visits(edges, next, hops - 1)).sum();
  }
}
