package dev.runnel.processors.file;

import static java.util.Objects.requireNonNullElse;

import dev.runnel.api.Output;
import dev.runnel.api.spec.Host;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/**
 * The files that are in the flow now. Each has a serial number, and the state holds the last one
 * given out: when the engine rolls that back, the files with later numbers are free again.
 */
final class FilesInFlight {
  private static final String LAST_SERIAL = "taken";

  private final Host host;
  private final SequencedMap<Path, Long> serials = new LinkedHashMap<>();

  FilesInFlight(Host host) {
    this.host = host;
  }

  synchronized boolean contains(Path file) {
    releaseRolledBack();
    return serials.containsKey(file);
  }

  /** Holds the file until it is acknowledged and {@code completion} has succeeded. */
  synchronized void hold(Path file, Output output, Output.Action completion) {
    StateFormat.stamp(output);
    long serial = releaseRolledBack() + 1;
    serials.putLast(file, serial);
    output.remember(LAST_SERIAL, Long.toString(serial));
    output.whenAcknowledged(
        () -> {
          completion.run();
          release(file, serial);
        });
  }

  private synchronized void release(Path file, long serial) {
    serials.remove(file, serial);
  }

  private long releaseRolledBack() {
    long last = Long.parseLong(requireNonNullElse(host.state().get(LAST_SERIAL), "0"));
    while (!serials.isEmpty() && serials.lastEntry().getValue() > last) {
      serials.pollLastEntry();
    }
    return last;
  }
}
