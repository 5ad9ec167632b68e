package dev.runnel.app.cli;

import dev.runnel.api.Log;
import dev.runnel.engine.Logs;
import dev.runnel.engine.plan.Catalog;
import dev.runnel.engine.plan.ParameterValues;
import dev.runnel.engine.plan.Plan;
import dev.runnel.engine.plan.PlanRequest;
import dev.runnel.engine.plan.Planner;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that loads a flow. */
final class FlowOptions {
  @Option(
      names = {"-p", "--parameter"},
      paramLabel = "NAME=VALUE",
      description = "Sets a parameter, as RUNNEL_PARAM_NAME does.")
  Map<String, String> parameters = new LinkedHashMap<>();

  @Option(
      names = "--secrets",
      paramLabel = "DIR",
      defaultValue = "${env:RUNNEL_SECRETS:-/var/run/secrets/runnel}",
      description = "A folder with a file for each parameter (default: ${DEFAULT-VALUE}).")
  @Nullable Path secrets;

  @Option(
      names = "--state",
      paramLabel = "DIR",
      description = "Holds checkpoints and dead letters (default: .runnel/NAME).")
  @Nullable Path state;

  @Option(
      names = "--log-level",
      paramLabel = "LEVEL",
      description = "trace, debug, info (the default), warn or error.")
  Log.Level logLevel = Log.Level.INFO;

  Plan plan(Path file, boolean toRun, Terminal terminal) {
    return Planner.plan(
        new PlanRequest(
            file,
            Catalog.installed(),
            new ParameterValues(parameters, System.getenv(), Optional.ofNullable(secrets)),
            Optional.ofNullable(state),
            new Logs(terminal.err()::println, logLevel),
            toRun));
  }
}
