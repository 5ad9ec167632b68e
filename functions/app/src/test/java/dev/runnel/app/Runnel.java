package dev.runnel.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs the product as a user does: {@code bin/runnel}, or the launcher that {@code -Dlauncher}
 * names.
 */
final class Runnel {
  static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();

  private static final String LAUNCHER = System.getProperty("launcher", "runnel");
  private static final Duration LONGEST = Duration.ofMinutes(3);
  private static final Pattern LISTENING = Pattern.compile("listening on http://[\\d.]+:(\\d+)/");

  /** How a command ended. */
  record Result(int status, String out, String err) {
    /** The standard output of a command that must have succeeded. */
    String success() {
      assertThat(status).as("exit status, with this on standard error:%n%s", err).isZero();
      return out;
    }
  }

  private final Path folder;
  private final Map<String, String> environment = new HashMap<>();
  private String input = "";

  private Runnel(Path folder) {
    this.folder = folder;
  }

  /** Commands run in the folder, which therefore holds their default state. */
  static Runnel in(Path folder) {
    return new Runnel(folder);
  }

  static boolean isNative() {
    return LAUNCHER.endsWith("native");
  }

  /** The absolute path of a file under {@code examples}. */
  static String example(String file) {
    return ROOT.resolve("examples").resolve(file).toString();
  }

  Runnel withEnvironment(String name, String value) {
    environment.put(name, value);
    return this;
  }

  Runnel withInput(String text) {
    input = text;
    return this;
  }

  Runnel withFile(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
    return this;
  }

  Result run(String... arguments) throws IOException {
    try (Running running = start(arguments)) {
      return running.await();
    }
  }

  Running start(String... arguments) throws IOException {
    Path streams = Files.createTempDirectory(folder, ".streams");
    ProcessBuilder builder =
        new ProcessBuilder(
                Stream.concat(
                        Stream.of(ROOT.resolve("bin").resolve(LAUNCHER).toString()),
                        Stream.of(arguments))
                    .toList())
            .directory(folder.toFile())
            .redirectInput(Files.writeString(streams.resolve("in"), input).toFile())
            .redirectOutput(streams.resolve("out").toFile())
            .redirectError(streams.resolve("err").toFile());
    builder.environment().putAll(environment);
    return new Running(builder.start(), streams);
  }

  /** The dead letters under the default state folder, each as its whole text. */
  List<String> deadLetters() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(file -> file.toString().endsWith(".letter"))
          .sorted()
          .map(Runnel::read)
          .toList();
    }
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A command that is still running. Closing it kills it. */
  record Running(Process process, Path streams) implements AutoCloseable {
    String out() {
      return read(streams.resolve("out"));
    }

    String err() {
      return read(streams.resolve("err"));
    }

    void awaitUntil(BooleanSupplier condition) {
      Instant deadline = Instant.now().plus(LONGEST);
      for (boolean alive = true; !condition.getAsBoolean(); alive = process.isAlive()) {
        assertThat(alive && Instant.now().isBefore(deadline))
            .as("still waiting, with this on standard error:%n%s", err())
            .isTrue();
        LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
      }
    }

    /** The port that a {@code run --port 0} serves, once it does. */
    int port() {
      awaitUntil(() -> LISTENING.matcher(err()).find());
      return Integer.parseInt(
          LISTENING.matcher(err()).results().findFirst().orElseThrow().group(1));
    }

    Result await() {
      awaitUntil(() -> !process.isAlive());
      return new Result(process.exitValue(), out(), err());
    }

    /** Sends SIGTERM, and waits for the end. */
    Result terminate() {
      process.destroy();
      return await();
    }

    @Override
    public void close() {
      process.destroyForcibly().onExit().join();
    }
  }
}
