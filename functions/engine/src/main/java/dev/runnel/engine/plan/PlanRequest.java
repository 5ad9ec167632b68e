package dev.runnel.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.runnel.engine.Logs;
import dev.runnel.engine.store.FileNames;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What is needed to turn a flow file into a plan.
 *
 * @param stateFolder by default {@code .runnel/NAME} in the working folder
 * @param toRun false to only check the flow, for which parameters need no values
 */
public record PlanRequest(
    Path file,
    Catalog catalog,
    ParameterValues parameters,
    Optional<Path> stateFolder,
    Logs logs,
    boolean toRun) {
  Path flowFolder() {
    return requireNonNull(file.toAbsolutePath().normalize().getParent());
  }

  Path stateFolderFor(String flowName) {
    return stateFolder
        .orElseGet(() -> Path.of(".runnel", FileNames.safe(flowName)))
        .toAbsolutePath()
        .normalize();
  }
}
