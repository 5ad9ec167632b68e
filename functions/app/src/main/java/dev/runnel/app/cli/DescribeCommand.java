package dev.runnel.app.cli;

import dev.runnel.api.spec.Spec;
import dev.runnel.engine.flow.InvalidFlowException;
import dev.runnel.engine.plan.Catalog;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "describe",
    description = "Lists the types of step and service, or shows their reference.")
final class DescribeCommand implements Callable<Integer> {
  @Parameters(paramLabel = "TYPE", description = "Such as InvokeHTTP.")
  List<String> types = new ArrayList<>();

  @Override
  public Integer call() {
    PrintStream out = Terminal.standard().out();
    Catalog catalog = Catalog.installed();
    if (types.isEmpty()) {
      catalog.all().forEach(spec -> out.println(spec.name()));
    }
    for (String type : types) {
      Spec spec =
          catalog
              .find(type)
              .orElseThrow(
                  () ->
                      new InvalidFlowException(
                          "runnel: there is no type \""
                              + type
                              + "\"; "
                              + catalog.advice(type, Spec.class)));
      out.println(ReferencePage.of(spec));
    }
    return Status.DONE;
  }
}
