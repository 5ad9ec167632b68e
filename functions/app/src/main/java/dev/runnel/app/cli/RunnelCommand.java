package dev.runnel.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.engine.Causes;
import dev.runnel.engine.flow.InvalidFlowException;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. */
@Command(
    name = "runnel",
    description = "Runs data flows made of NiFi's processors.",
    subcommands = {
      RunCommand.class,
      ValidateCommand.class,
      EvalCommand.class,
      DescribeCommand.class
    },
    version = "Runnel 0.1.0-SNAPSHOT",
    exitCodeListHeading = "Exit status:%n",
    exitCodeList = {
      "0:all done",
      "1:some data was dead-lettered",
      "2:the flow or the command is wrong",
      "3:work is unfinished, as when a destination stays down; its source still holds the data"
    })
public final class RunnelCommand {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Shows the version.")
  boolean version;

  /** Runs a command, and returns its exit status. */
  public static int execute(String[] args) {
    Terminal terminal = Terminal.standard();
    return new CommandLine(new RunnelCommand())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOut(new PrintWriter(terminal.out(), true, UTF_8))
        .setErr(new PrintWriter(terminal.err(), true, UTF_8))
        .setParameterExceptionHandler((mistake, _) -> explain(mistake))
        .setExecutionExceptionHandler(
            (fault, command, _) -> {
              boolean usersMistake = fault instanceof InvalidFlowException;
              command
                  .getErr()
                  .println(
                      usersMistake ? fault.getMessage() : "runnel: " + Causes.stackTrace(fault));
              return usersMistake ? Status.WRONG_USE : Status.UNFINISHED;
            })
        .execute(args);
  }

  private static int explain(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    command.getErr().println("runnel: " + mistake.getMessage());
    if (!UnmatchedArgumentException.printSuggestions(mistake, command.getErr())) {
      command.usage(command.getErr());
    }
    return Status.WRONG_USE;
  }
}
