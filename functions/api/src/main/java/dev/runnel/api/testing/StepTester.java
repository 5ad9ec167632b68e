package dev.runnel.api.testing;

import dev.runnel.api.BatchProcessor;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.Source;
import dev.runnel.api.Step;
import dev.runnel.api.content.Content;
import dev.runnel.api.record.RecordContent;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.ServiceSpec;
import dev.runnel.records.BadDataException;
import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs one step without an engine, configured as a user would. The step is built on first use; a
 * mistake in its properties is a {@link ConfigException}. What the engine would retry is thrown.
 */
public final class StepTester implements Closeable {
  private final ProcessorSpec spec;
  private final String properties;
  private final TestHost host = new TestHost();
  private @Nullable Step step;

  private StepTester(ProcessorSpec spec, String properties) {
    this.spec = spec;
    this.properties = properties;
  }

  /** The properties are YAML, as under a step's {@code properties}. */
  public static StepTester of(ProcessorSpec spec, String properties) {
    return new StepTester(spec, properties);
  }

  public StepTester service(String name, ServiceSpec service, String serviceProperties) {
    host.serviceFactories.put(
        name, () -> service.create(host.configure(service, serviceProperties)));
    return this;
  }

  /** Adds a service that the test made itself. */
  public StepTester service(String name, Object service) {
    host.serviceFactories.put(name, () -> service);
    return this;
  }

  /** Sets the flow's clock, and with it the flow's zone. */
  public StepTester clock(Clock clock) {
    host.clock = clock;
    return this;
  }

  public StepTester secret(String value) {
    host.secrets().add(value);
    return this;
  }

  /** Places the step on a route to an SQL step. */
  public StepTester feedingSql() {
    host.feedsSql = true;
    return this;
  }

  public StepTester allowingRawSql() {
    host.allowsRawSql = true;
    return this;
  }

  /** The step's state, which a test may change. */
  public Map<String, String> state() {
    return host.state;
  }

  /** The messages so far, each after its level. */
  public List<String> log() {
    return host.logged;
  }

  /** Builds the step, if it is not built yet. */
  public Step step() {
    if (step == null) {
      step = spec.create(host.configure(spec, properties));
    }
    return step;
  }

  public Outcome run(String content) throws IOException {
    return run(content, Map.of());
  }

  public Outcome run(String content, Map<String, String> attributes) throws IOException {
    return run(FlowFile.of(Content.of(content), attributes));
  }

  /** Runs the FlowFiles one by one or, for a batching step, as one batch. */
  public Outcome run(FlowFile... inputs) throws IOException {
    Outcome outcome = new Outcome();
    List<Recorder> items = Stream.of(inputs).map(input -> new Recorder(input, outcome)).toList();
    switch (step()) {
      case Processor processor -> {
        for (Recorder item : items) {
          failingOnBadData(List.of(item), () -> processor.process(item.flowFile(), item));
        }
      }
      case BatchProcessor processor -> failingOnBadData(items, () -> processor.process(items));
      case Source _ -> throw new IllegalStateException(spec.name() + " is a source; call poll");
    }
    return outcome;
  }

  private static void failingOnBadData(List<Recorder> items, Output.Action work)
      throws IOException {
    try {
      work.run();
    } catch (BadDataException fault) {
      items.stream()
          .filter(item -> items.size() == 1 || !item.settled)
          .forEach(item -> item.fail(fault));
    }
  }

  /** Polls a source until it has caught up. */
  public Outcome poll() throws IOException {
    Outcome outcome = new Outcome();
    Recorder recorder = new Recorder(FlowFile.of(Content.empty()), outcome);
    boolean more = true;
    while (more) {
      more = ((Source) step()).poll(arrival -> arrival.sendTo(recorder));
    }
    return outcome;
  }

  /** Closes the step and its services. Used again, it starts afresh with the same state. */
  @Override
  public void close() throws IOException {
    List<Object> parts = new ArrayList<>(host.services.values());
    Optional.ofNullable(step).ifPresent(parts::addFirst);
    step = null;
    host.services.clear();
    for (Object part : parts) {
      if (part instanceof AutoCloseable resource) {
        try {
          resource.close();
        } catch (Exception e) {
          throw new IOException(e);
        }
      }
    }
  }

  private final class Recorder implements BatchProcessor.Item {
    private final FlowFile input;
    private final Outcome outcome;
    private boolean settled;

    Recorder(FlowFile input, Outcome outcome) {
      this.input = input;
      this.outcome = outcome;
    }

    @Override
    public FlowFile flowFile() {
      return input;
    }

    @Override
    public void send(Relationship relationship, FlowFile flowFile) throws IOException {
      boolean unwritten = flowFile.content() instanceof RecordContent;
      outcome.add(
          relationship,
          unwritten
              ? flowFile.withContent(((RecordContent) flowFile.content()).target())
              : flowFile);
      settled = true;
    }

    @Override
    public void reject(Relationship relationship, FlowFile flowFile, BadDataException fault) {
      outcome.add(relationship, flowFile.failedAt(host.name(), fault, host.secrets()));
      settled = true;
    }

    @Override
    public void fail(BadDataException fault) {
      reject(spec.first(Relationship.Kind.FAILURE).orElseThrow(), input, fault);
    }

    @Override
    public void remember(String key, @Nullable String value) {
      host.state.compute(key, (_, _) -> value);
    }

    @Override
    public void whenAcknowledged(Output.Action action) {
      outcome.add(action);
    }
  }
}
