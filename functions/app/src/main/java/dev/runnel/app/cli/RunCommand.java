package dev.runnel.app.cli;

import dev.runnel.api.spec.DataSize;
import dev.runnel.app.http.Endpoint;
import dev.runnel.app.http.FlowServer;
import dev.runnel.engine.flow.InvalidFlowException;
import dev.runnel.engine.plan.Plan;
import dev.runnel.engine.run.Ending;
import dev.runnel.engine.run.Engine;
import dev.runnel.engine.run.Limits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    sortOptions = false,
    description =
        "Runs a flow's sources on their schedules and serves its input at POST /, until SIGTERM.")
final class RunCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "FLOW", description = "The flow file.")
  Path file = Path.of("");

  @Option(names = "--once", description = "Fires each source once, finishes all work, and exits.")
  boolean once;

  @Option(
      names = "--input",
      arity = "1..*",
      paramLabel = "FILE",
      description = "Feeds files (- is standard input), writes the output, and exits.")
  List<Path> inputs = new ArrayList<>();

  @Option(names = "--each-line", description = "Makes a FlowFile of each line of the input.")
  boolean eachLine;

  @Option(
      names = {"-a", "--attribute"},
      paramLabel = "NAME=VALUE",
      description = "Adds an attribute to the input.")
  Map<String, String> attributes = new LinkedHashMap<>();

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The port to serve (default: 8080; 0 takes any free one).")
  int port = 8080;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "The address to serve (default: 127.0.0.1).")
  String host = "127.0.0.1";

  @Option(
      names = "--max-request-size",
      paramLabel = "SIZE",
      description = "The largest request body (default: 100 MB).")
  String maxRequestSize = "100 MB";

  @Mixin FlowOptions options = new FlowOptions();

  @Override
  public Integer call() {
    Terminal terminal = Terminal.standard();
    try (Plan plan = options.plan(file, true, terminal)) {
      check(plan);
      Engine engine = new Engine(plan, Limits.DEFAULT, once || !inputs.isEmpty());
      Shutdown.onSignal(engine::stop);
      return Status.of(
          inputs.isEmpty() ? runSources(plan, engine, terminal) : runInputs(engine, terminal));
    }
  }

  private void check(Plan plan) {
    refuse(
        once && !inputs.isEmpty(),
        "--once fires the sources and --input feeds files; pass one of them");
    refuse(
        once && !plan.hasSources(),
        file + " has no source for --once to fire; give it data with --input FILE");
    refuse(
        !inputs.isEmpty() && plan.input().isEmpty(),
        file + " takes no input; add \"input: STEP\" at its top level, or run it with --once");
    refuse(eachLine && inputs.isEmpty(), "--each-line splits the input; add --input FILE");
    refuse(
        !attributes.isEmpty() && inputs.isEmpty(),
        "-a sets attributes of the input; add --input FILE, or use -p for a parameter");
    refuse(port < 0 || port > 65_535, port + " is not a port; pass one from 0 to 65535");
    for (Path input : inputs) {
      if (!input.equals(InputFeeder.STANDARD_INPUT)) {
        refuse(!Files.exists(input), "the input " + input + " does not exist");
        refuse(
            Files.isDirectory(input), "the input " + input + " is a folder; name the files in it");
        refuse(!Files.isReadable(input), "no permission to read the input " + input);
      }
    }
  }

  private static void refuse(boolean wrong, String message) {
    if (wrong) {
      throw new InvalidFlowException("runnel: " + message);
    }
  }

  private Ending runInputs(Engine engine, Terminal terminal) {
    OrderedOutput output = new OrderedOutput(terminal.data(), OutputFile.standard(), engine::halt);
    engine.feed("input", () -> new InputFeeder(engine, output, attributes, eachLine).feed(inputs));
    return engine.await(output::flush);
  }

  private Ending runSources(Plan plan, Engine engine, Terminal terminal) {
    Supplier<Ending> run =
        () -> {
          engine.startSources(new DirectOutput(terminal.data()));
          return engine.await(() -> {});
        };
    if (once) {
      return run.get();
    }
    if (plan.input().isEmpty()) {
      plan.logs().of(plan.name()).info("running until stopped");
      return run.get();
    }
    return FlowServer.serve(new Endpoint(plan, engine, requestLimit()), host, port, run);
  }

  private DataSize requestLimit() {
    try {
      return DataSize.parse(maxRequestSize);
    } catch (IllegalArgumentException e) {
      throw new InvalidFlowException("runnel: --max-request-size: " + e.getMessage());
    }
  }
}
