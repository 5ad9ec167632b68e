package dev.runnel.engine;

import dev.runnel.api.FlowFile;
import dev.runnel.api.Log;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.ProcessorSpec.Trait;
import dev.runnel.api.spec.Spec;
import dev.runnel.engine.plan.Catalog;
import dev.runnel.engine.plan.ParameterValues;
import dev.runnel.engine.plan.Plan;
import dev.runnel.engine.plan.PlanRequest;
import dev.runnel.engine.plan.Planner;
import dev.runnel.engine.run.Caller;
import dev.runnel.engine.run.Ending;
import dev.runnel.engine.run.Engine;
import dev.runnel.engine.run.Limits;
import dev.runnel.records.BadDataException;
import dev.runnel.records.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;

/** Plans and runs flows that are made of steps which the test writes. */
public final class Flows {
  public static final Relationship SUCCESS = Relationship.of("success", "Done.");
  public static final Relationship RETRY = Relationship.retry("retry", "Later.");

  /** Pauses so short that back-off takes no time, and patience that no test outlasts. */
  public static final Limits QUICK = limits(10_000, 16 << 20, Duration.ofMinutes(1));

  private final Path folder;
  private final List<Spec> specs = new ArrayList<>();
  private final List<String> log = new CopyOnWriteArrayList<>();
  private ParameterValues parameters = ParameterValues.of(Map.of());

  public Flows(Path folder) {
    this.folder = folder;
    step("Pass", (input, output) -> output.send(SUCCESS, input), Trait.KEEPS_CONTENT);
    step(
        "Split",
        (input, output) -> {
          for (String part : input.content().text().split(",", -1)) {
            output.send(SUCCESS, input.child(Content.of(part)));
          }
        });
    step(
        "RefuseBad",
        (input, output) -> {
          if (input.content().text().startsWith("bad")) {
            throw new BadDataException("bad", "it is bad; make it good")
                .inField("f")
                .at(Place.line(3));
          }
          output.send(SUCCESS, input);
        });
  }

  public static Limits limits(int flowFiles, long bytes, Duration patience) {
    return new Limits(
        flowFiles,
        bytes,
        Duration.ofNanos(1000),
        Duration.ofMillis(2),
        patience,
        patience,
        Duration.ofMinutes(1));
  }

  public static ProcessorSpec.Builder spec(String type) {
    return ProcessorSpec.named(type).relationships(SUCCESS, Relationship.FAILURE, RETRY);
  }

  public Flows step(String type, Processor processor, Trait... traits) {
    return add(spec(type).traits(traits).build(_ -> processor));
  }

  public Flows add(Spec spec) {
    specs.add(spec);
    return this;
  }

  public Flows parameters(ParameterValues values) {
    parameters = values;
    return this;
  }

  public Plan plan(String yaml, boolean toRun) throws IOException {
    Path file = Files.writeString(folder.resolve("flow.yaml"), yaml);
    return Planner.plan(
        new PlanRequest(
            file,
            new Catalog(specs),
            parameters,
            Optional.of(folder.resolve("state")),
            new Logs(log::add, Log.Level.INFO),
            toRun));
  }

  public Collector run(String yaml, String... inputs) throws IOException {
    return run(QUICK, yaml, inputs);
  }

  /** Feeds the inputs, fires the sources once, and waits for the end. */
  public Collector run(Limits limits, String yaml, String... inputs) throws IOException {
    try (Plan plan = plan(yaml, true)) {
      Engine engine = new Engine(plan, limits, true);
      Collector collector = new Collector(false);
      engine.startSources(collector);
      engine.feed(
          "test",
          () ->
              Stream.of(inputs)
                  .forEach(text -> engine.submit(FlowFile.of(Content.of(text)), collector)));
      collector.ending = engine.await(() -> {});
      return collector;
    }
  }

  public List<String> log() {
    return log;
  }

  public List<String> deadLetters() throws IOException {
    List<String> letters = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file :
          files.filter(path -> path.toString().endsWith(".letter")).sorted().toList()) {
        letters.add(Files.readString(file));
      }
    }
    return letters;
  }

  /** A caller that keeps what it gets. */
  public static final class Collector implements Caller {
    public final List<String> outputs = Collections.synchronizedList(new ArrayList<>());
    public final BlockingQueue<Result> results = new LinkedBlockingQueue<>();
    public Ending ending;
    private final boolean waiting;

    public Collector(boolean waiting) {
      this.waiting = waiting;
    }

    @Override
    public void output(FlowFile flowFile) throws IOException {
      outputs.add(flowFile.content().text());
    }

    @Override
    public void finished(Result result) {
      results.add(result);
    }

    @Override
    public boolean isWaiting() {
      return waiting;
    }
  }
}
