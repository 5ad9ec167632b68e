package dev.runnel.engine.plan;

import dev.runnel.engine.Causes;
import dev.runnel.engine.flow.InvalidFlowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Where parameters get values other than their defaults, in order of precedence.
 *
 * @param given from the command line
 * @param secretsFolder holds a file for each parameter, as a mounted Kubernetes Secret does
 */
public record ParameterValues(
    Map<String, String> given, Map<String, String> environment, Optional<Path> secretsFolder) {
  public static ParameterValues of(Map<String, String> given) {
    return new ParameterValues(given, Map.of(), Optional.empty());
  }

  static String variableFor(String name) {
    return "RUNNEL_PARAM_" + name.toUpperCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "_");
  }

  Optional<String> find(String name) {
    return Optional.ofNullable(given.get(name))
        .or(() -> Optional.ofNullable(environment.get(variableFor(name))))
        .or(
            () ->
                secretsFolder
                    .map(folder -> folder.resolve(name))
                    .filter(Files::isRegularFile)
                    .map(ParameterValues::read));
  }

  private static String read(Path file) {
    try {
      return Files.readString(file).replaceFirst("\\r?\\n\\z", "");
    } catch (IOException e) {
      throw new InvalidFlowException(
          "cannot read the parameter in " + file + ": " + Causes.describe(e));
    }
  }
}
