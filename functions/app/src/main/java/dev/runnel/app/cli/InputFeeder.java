package dev.runnel.app.cli;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.content.Content;
import dev.runnel.engine.Causes;
import dev.runnel.engine.run.Engine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Feeds files, or their lines, to a flow's input. */
final class InputFeeder {
  static final Path STANDARD_INPUT = Path.of("-");

  private final Engine engine;
  private final OrderedOutput output;
  private final Map<String, String> attributes;
  private final boolean eachLine;

  InputFeeder(
      Engine engine, OrderedOutput output, Map<String, String> attributes, boolean eachLine) {
    this.engine = engine;
    this.output = output;
    this.attributes = attributes;
    this.eachLine = eachLine;
  }

  void feed(List<Path> files) {
    for (Path file : files) {
      try {
        if (!feed(file)) {
          return;
        }
      } catch (IOException | InterruptedException e) {
        engine.halt("cannot read " + file + ": " + Causes.describe(e));
        return;
      }
    }
  }

  /** False if the flow is stopping. */
  private boolean feed(Path file) throws IOException, InterruptedException {
    boolean standard = file.equals(STANDARD_INPUT);
    String name = standard ? "standard input" : file.toString();
    Attributes.Builder builder = Attributes.none().toBuilder();
    if (!standard) {
      builder.put(Attributes.FILENAME, String.valueOf(file.getFileName()));
    }
    Attributes shared = builder.putAll(attributes).build();
    if (!eachLine && !standard && Files.isRegularFile(file)) {
      return engine.submit(FlowFile.of(Content.ofFile(file), shared), output.next(name, 0));
    }
    try (InputStream in = standard ? System.in : Files.newInputStream(file)) {
      if (!eachLine) {
        return engine.submit(
            FlowFile.of(Content.write(in::transferTo), shared), output.next(name, 0));
      }
      Lines lines = new Lines(in);
      long number = 0;
      for (Content line = lines.next(); line != null; line = lines.next()) {
        if (!engine.submit(FlowFile.of(line, shared), output.next(name, ++number))) {
          return false;
        }
      }
      return true;
    }
  }
}
