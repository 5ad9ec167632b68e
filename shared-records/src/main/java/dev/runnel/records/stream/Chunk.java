package dev.runnel.records.stream;

import java.io.IOException;

/** A batch that is not worked out yet. It is read once, on any thread, alongside its neighbours. */
@FunctionalInterface
public interface Chunk {
  Batch read() throws IOException;
}
