package dev.runnel.processors.file;

import static java.util.Objects.requireNonNull;

import dev.runnel.api.content.Content;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** A file as it was at one moment. Writing to it, touching it or replacing it makes another. */
record FileVersion(Path path, String key, long size, Instant modified) {
  static FileVersion of(Path path, BasicFileAttributes attributes) {
    return new FileVersion(
        path, keyOf(attributes), attributes.size(), attributes.lastModifiedTime().toInstant());
  }

  /** The regular file at the path, if there is one. */
  static Optional<FileVersion> find(Path path) throws IOException {
    try {
      BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
      return attributes.isRegularFile() ? Optional.of(of(path, attributes)) : Optional.empty();
    } catch (NoSuchFileException _) {
      return Optional.empty();
    }
  }

  /** The inode number. The device is left out, since its number can change with each mount. */
  private static String keyOf(BasicFileAttributes attributes) {
    Object key = attributes.fileKey();
    if (key == null) {
      return Long.toString(attributes.creationTime().toMillis());
    }
    String text = key.toString();
    return text.substring(text.lastIndexOf('=') + 1).replace(")", "");
  }

  String name() {
    return path.getFileName().toString();
  }

  Path folder() {
    return requireNonNull(path.getParent());
  }

  Duration age(Clock clock) {
    return Duration.between(modified, clock.instant());
  }

  boolean isCurrent() throws IOException {
    return find(path).filter(this::equals).isPresent();
  }

  /** The content, unless the file has changed. A large file is read in place, on demand. */
  Optional<Content> read() throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      Content content =
          size <= Content.MEMORY_LIMIT
              ? Content.of(in.readNBytes((int) size))
              : Content.ofFile(path);
      return isCurrent() ? Optional.of(content) : Optional.empty();
    } catch (NoSuchFileException _) {
      return Optional.empty();
    }
  }

  /** Deletes the file, unless it now holds something that nobody has read. */
  void deleteIfCurrent() throws IOException {
    if (isCurrent()) {
      Files.deleteIfExists(path);
    }
  }
}
