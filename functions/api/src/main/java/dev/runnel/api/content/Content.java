package dev.runnel.api.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.records.io.ByteSource;
import dev.runnel.records.io.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A FlowFile's bytes. They never change, and may be in memory, on disk, or not written yet. */
public interface Content extends ByteSource {
  /** The most that is kept in memory; larger content is spilled to disk. */
  int MEMORY_LIMIT = 1 << 20;

  /** Writes content. */
  @FunctionalInterface
  interface Producer {
    void writeTo(OutputStream out) throws IOException;
  }

  static Content empty() {
    return of(new byte[0]);
  }

  /** Wraps the array, which must not be changed afterwards. */
  static Content of(byte[] bytes) {
    return new MemoryContent(bytes);
  }

  static Content of(String text) {
    return of(text.getBytes(UTF_8));
  }

  /** The file as it is now, without a copy. It must stay in place until it is acknowledged. */
  static Content ofFile(Path file) throws IOException {
    return new FileContent(file, Files.size(file));
  }

  /** Content of any size. It lasts until its FlowFile is acknowledged, so do not keep it. */
  static Content write(Producer producer) throws IOException {
    try (ContentBuilder builder = new ContentBuilder()) {
      producer.writeTo(builder);
      return builder.build();
    }
  }

  /** All the bytes, which must not be changed. Check {@link #size} first, or use {@link #open}. */
  default byte[] bytes() throws IOException {
    try (InputStream in = open()) {
      return in.readAllBytes();
    }
  }

  default String text() throws IOException {
    return text(UTF_8);
  }

  default String text(Charset charset) throws IOException {
    return Text.decode(bytes(), charset);
  }

  default void writeTo(OutputStream out) throws IOException {
    try (InputStream in = open()) {
      in.transferTo(out);
    }
  }

  /** What frees its temporary file, if it has one. Holding that does not keep the content alive. */
  default Optional<Runnable> disposal() {
    return Optional.empty();
  }

  /** What it counts for in back pressure. */
  default long weight() {
    return MEMORY_LIMIT;
  }
}
