package dev.runnel.app.cli;

import dev.runnel.engine.flow.InvalidFlowException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "validate",
    description =
        "Reports every mistake in flows. Connects to nothing, and needs no parameter values.")
final class ValidateCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FLOW", arity = "1..*", description = "The flow files.")
  List<Path> files = new ArrayList<>();

  @Mixin FlowOptions options = new FlowOptions();

  @Override
  public Integer call() {
    Terminal terminal = Terminal.standard();
    int status = Status.DONE;
    for (Path file : files) {
      try {
        options.plan(file, false, terminal).close();
        terminal.out().println(file + ": valid");
      } catch (InvalidFlowException report) {
        terminal.err().println(report.getMessage());
        status = Status.WRONG_USE;
      }
    }
    return status;
  }
}
