package dev.runnel.processors.file.storage;

import dev.runnel.api.UnavailableException;
import dev.runnel.api.content.Content;
import dev.runnel.records.BadDataException;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;

/**
 * A file system, as far as writing to one needs. It connects on first use, is shared by threads,
 * and makes each change durable before returning. One that is down throws {@link
 * UnavailableException}.
 */
public interface Storage extends Closeable {
  /** What a path leads to. */
  enum Entry {
    NONE,
    FILE,
    FOLDER
  }

  /**
   * The path in full.
   *
   * @throws BadDataException if this file system can have no such path
   */
  URI address(String path) throws IOException;

  Entry find(String path) throws IOException;

  /** Makes the folder and any that are missing above it. */
  void makeFolders(String path, FileSettings settings) throws IOException;

  void create(String path, Content content, FileSettings settings, boolean replace)
      throws IOException;

  void append(String path, Content content) throws IOException;

  /** Renames in one step. Returns false if the name is taken and may not be replaced. */
  boolean rename(String from, String to, boolean replace) throws IOException;

  /** Deletes a file, if it is there. */
  void delete(String path) throws IOException;
}
