package dev.runnel.api.content;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.channels.FileChannel;
import java.util.Optional;

/** Content in a temporary file, which is freed on request or once nothing refers to it. */
public final class SpilledContent implements Content {
  private static final Cleaner CLEANER = Cleaner.create();

  private final FileChannel file;
  private final long size;
  private final Cleaner.Cleanable disposal;

  SpilledContent(FileChannel file) throws IOException {
    this.file = file;
    this.size = file.position();
    this.disposal = CLEANER.register(this, () -> close(file));
  }

  private static void close(FileChannel file) {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Optional<Runnable> disposal() {
    return Optional.of(disposal::clean);
  }

  @Override
  @SuppressWarnings("ReachabilityFenceUsage") // The stream holds this lambda, and so the content.
  public InputStream open() {
    return new ChannelStream(file, size, () -> Reference.reachabilityFence(this));
  }

  @Override
  public long size() {
    return size;
  }
}
