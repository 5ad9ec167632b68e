package dev.runnel.engine.store;

import dev.runnel.engine.Causes;
import dev.runnel.engine.flow.InvalidFlowException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the steps' state in files, which one process at a time may use. */
public final class Checkpoints {
  private static final int VERSION = 1;
  private static final String VALUES = "values";

  private record Kept(String fileName, String type, StepState state) {}

  private final Path path;
  private final DurableFolder folder;
  private final List<Kept> kept = new ArrayList<>();
  private @Nullable FileChannel lock;

  public Checkpoints(Path stateFolder) {
    this.path = stateFolder.resolve("checkpoints");
    this.folder = new DurableFolder(path);
  }

  /** Loads a step's state, and saves it from now on. */
  public void keep(String step, String type, StepState state) {
    lock();
    Kept entry = new Kept(FileNames.safe(step) + ".json", type, state);
    Path file = folder.resolve(entry.fileName());
    try {
      if (Files.exists(file)) {
        Header saved = Header.read(file, VERSION, VALUES);
        if (!type.equals(saved.facts().get("type"))) {
          throw new IOException(
              "it belongs to a " + saved.facts().get("type") + " step, and this one is a " + type);
        }
        state.restore(saved.map());
      }
    } catch (IOException e) {
      unlock();
      throw new InvalidFlowException(
          "runnel: cannot use the checkpoint "
              + file
              + ": "
              + Causes.describe(e).lines().findFirst().orElse("")
              + "; delete it to start the step afresh, or pass another --state");
    }
    kept.add(entry);
  }

  private void lock() {
    try {
      if (lock == null) {
        lock =
            FileChannel.open(
                Files.createDirectories(path).resolve(".lock"),
                StandardOpenOption.CREATE,
                StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
          throw new OverlappingFileLockException();
        }
      }
    } catch (OverlappingFileLockException e) {
      throw new InvalidFlowException(
          "runnel: another run is using the state in "
              + path
              + "; stop it, or pass another --state");
    } catch (IOException e) {
      throw new InvalidFlowException(
          "runnel: cannot keep state in "
              + path
              + ": "
              + Causes.describe(e)
              + "; pass another --state");
    }
  }

  /** Saves whatever has been committed since the last time. */
  public synchronized void save() throws IOException {
    for (Kept entry : kept) {
      Optional<Map<String, String>> values = entry.state().takeUnsaved();
      if (values.isPresent()) {
        try {
          folder.write(
              entry.fileName(),
              new Header(VERSION, Map.of("type", entry.type()), VALUES, values.get())::writeTo);
          folder.sync();
        } catch (IOException e) {
          entry.state().saveFailed();
          throw e;
        }
      }
    }
  }

  /** Lets another process use the state. */
  public void unlock() {
    try {
      if (lock != null) {
        lock.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
