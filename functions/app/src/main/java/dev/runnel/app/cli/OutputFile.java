package dev.runnel.app.cli;

import dev.runnel.api.content.Content;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Standard output when it is a regular file. A failed write can be taken back there, so records
 * need not go through a temporary file first.
 */
final class OutputFile {
  private static final Path OUT = Path.of("/dev/stdout");
  private static final Path ERR = Path.of("/dev/stderr");

  private final FileChannel file;

  OutputFile(FileChannel file) {
    this.file = file;
  }

  /** Empty for a pipe or a terminal, and for a file that messages go to as well. */
  static Optional<OutputFile> standard() {
    try {
      return Files.isRegularFile(OUT) && !Files.isSameFile(OUT, ERR)
          ? Optional.of(new OutputFile(new FileOutputStream(FileDescriptor.out).getChannel()))
          : Optional.empty();
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  /** Appends all that the producer writes or, if it throws, nothing. False if it may not append. */
  boolean append(Content.Producer producer, Consumer<IOException> onDamage) throws IOException {
    long start = file.position();
    if (start != file.size()) {
      return false;
    }
    Counting out = new Counting(Channels.newOutputStream(file));
    try {
      OutputStream buffered = new BufferedOutputStream(out);
      producer.writeTo(buffered);
      buffered.flush();
      return true;
    } catch (IOException | RuntimeException e) {
      if (file.size() > start + out.count) {
        onDamage.accept(
            new IOException("another process writes to it too, so a part that failed stays in it"));
      } else {
        file.truncate(start);
      }
      throw e;
    }
  }

  private static final class Counting extends FilterOutputStream {
    long count;

    Counting(OutputStream out) {
      super(out);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      count += length;
      out.write(bytes, offset, length);
    }
  }
}
