package dev.runnel.engine.store;

import static java.util.Objects.requireNonNull;

import dev.runnel.api.content.Content;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** A folder whose files are whole or absent, even after a crash. It is created on first write. */
final class DurableFolder {
  private final Path folder;

  DurableFolder(Path folder) {
    this.folder = folder;
  }

  Path resolve(String name) {
    return folder.resolve(name);
  }

  /** Writes, syncs and renames. Call {@link #sync} before relying on the file. */
  void write(String name, Content.Producer producer) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
      sync(requireNonNull(folder.getParent()));
    }
    Path partial = folder.resolve("." + name + ".partial");
    try (FileChannel file =
        FileChannel.open(
            partial,
            StandardOpenOption.WRITE,
            StandardOpenOption.CREATE,
            StandardOpenOption.TRUNCATE_EXISTING)) {
      OutputStream out = new BufferedOutputStream(Channels.newOutputStream(file));
      producer.writeTo(out);
      out.flush();
      file.force(false);
      Files.move(partial, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      Files.deleteIfExists(partial);
      throw e;
    }
  }

  /** Makes the renames durable. */
  void sync() throws IOException {
    sync(folder);
  }

  private static void sync(Path directory) throws IOException {
    try (FileChannel channel = FileChannel.open(directory)) {
      channel.force(true);
    }
  }
}
