package dev.runnel.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.engine.Causes;
import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.expression.Surroundings;
import dev.runnel.records.expression.Variables;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "eval", description = "Evaluates Expression Language, in UTC.")
final class EvalCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "EXPRESSION",
      description = "Without one, each line of standard input is evaluated.")
  List<String> expressions = new ArrayList<>();

  @Option(
      names = {"-a", "--attribute"},
      paramLabel = "NAME=VALUE",
      description = "Sets an attribute.")
  Map<String, String> attributes = new LinkedHashMap<>();

  private int status = Status.DONE;

  @Override
  public Integer call() {
    PrintStream out = Terminal.standard().out();
    try (Stream<String> lines =
        expressions.isEmpty()
            ? new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines()
            : expressions.stream()) {
      lines.forEach(line -> out.println(evaluate(line)));
    }
    return status;
  }

  private String evaluate(String text) {
    try {
      return Expression.compile(text, Surroundings.utc()).evaluate(Variables.of(attributes));
    } catch (IllegalArgumentException | BadDataException e) {
      status = Status.BAD_DATA;
      return "error: " + Causes.describe(e).replace('\n', ' ');
    }
  }
}
