package dev.runnel.records.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;

/** Scratch space on disk, under {@code TMPDIR}. */
public final class TemporaryFiles {
  private TemporaryFiles() {}

  /**
   * Opens a private file. On Unix it has no name from the start, so not even a crash leaves it
   * behind.
   */
  public static FileChannel open() throws IOException {
    String folder =
        Objects.requireNonNullElse(System.getenv("TMPDIR"), System.getProperty("java.io.tmpdir"));
    return FileChannel.open(
        Files.createTempFile(Path.of(folder), "runnel-", ".spill"),
        StandardOpenOption.READ,
        StandardOpenOption.WRITE,
        StandardOpenOption.DELETE_ON_CLOSE);
  }
}
