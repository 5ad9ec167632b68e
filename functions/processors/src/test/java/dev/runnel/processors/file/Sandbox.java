package dev.runnel.processors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** A test's folder. Its files are dated in the past, one after another, so that no poll waits. */
final class Sandbox {
  final Path root;
  private Instant time = Instant.now().minusSeconds(3600);

  Sandbox(Path root) {
    this.root = root;
  }

  Path path(String name) {
    return root.resolve(name);
  }

  Path write(String name, String text) throws IOException {
    Files.createDirectories(path(name).getParent());
    Files.writeString(path(name), text);
    return touch(name);
  }

  void append(String name, String text) throws IOException {
    append(name, text.getBytes(UTF_8));
  }

  void append(String name, byte[] bytes) throws IOException {
    Files.write(path(name), bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    touch(name);
  }

  Path touch(String name) throws IOException {
    time = time.plusSeconds(1);
    return date(name, time);
  }

  Path date(String name, Instant modified) throws IOException {
    return Files.setLastModifiedTime(path(name), FileTime.from(modified));
  }

  void rename(String from, String to) throws IOException {
    Files.move(path(from), path(to), StandardCopyOption.ATOMIC_MOVE);
  }

  void copy(String from, String to) throws IOException {
    Files.copy(path(from), path(to));
    touch(to);
  }

  String read(String name) throws IOException {
    return Files.readString(path(name));
  }

  /** Every file, hidden ones too, by its path from the root. */
  List<String> names() throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(Files::isRegularFile)
          .map(file -> root.relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  /** A step whose properties say DIR for this folder. */
  StepTester step(ProcessorSpec spec, String properties) {
    return StepTester.of(spec, properties.replace("DIR", root.toString()));
  }

  static List<String> attribute(Outcome outcome, String name) {
    return outcome.all("success").stream().map(flowFile -> flowFile.attribute(name)).toList();
  }
}
