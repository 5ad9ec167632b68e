package dev.runnel.processors.file;

import static dev.runnel.records.BadDataException.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.content.Content;
import dev.runnel.processors.file.storage.FileSettings;
import dev.runnel.processors.file.storage.Storage;
import dev.runnel.records.BadDataException;
import java.io.File;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/** Stores content under a name, so that readers see all of a new file or none of it. */
final class Delivery {
  /** What to do when the name is taken. */
  enum Conflict {
    REPLACE,
    IGNORE,
    FAIL,
    APPEND
  }

  private static final int LONGEST_NAME = 255;

  private final Storage storage;
  private final Conflict conflict;
  private final boolean viaDraft;

  // HDFS allows a file one writer at a time, and local appends must not interleave.
  private final List<Lock> locks = Stream.<Lock>generate(ReentrantLock::new).limit(64).toList();

  /** With {@code viaDraft}, a file is written under a hidden name and then renamed. */
  Delivery(Storage storage, Conflict conflict, boolean viaDraft) {
    this.storage = storage;
    this.conflict = conflict;
    this.viaDraft = viaDraft;
  }

  /** The FlowFile's {@code filename} and a suffix, which must make one name and not a path. */
  static String nameOf(FlowFile flowFile, String suffix) {
    String name = requireNonNullElse(flowFile.attribute(Attributes.FILENAME), "");
    if (name.isEmpty()
        || name.equals(".")
        || name.equals("..")
        || name.indexOf('/') >= 0
        || name.indexOf(File.separatorChar) >= 0
        || name.indexOf('\0') >= 0
        || (name + suffix).getBytes(UTF_8).length > LONGEST_NAME) {
      throw new BadDataException(
          "bad-filename",
          "the filename "
              + quote(name)
              + " is not a plain name of up to 255 bytes; correct it, and put folders in Directory");
    }
    return name + suffix;
  }

  static String join(String folder, String name) {
    return folder.endsWith("/") ? folder + name : folder + "/" + name;
  }

  /** Stores the FlowFile's content in a folder that exists. */
  void put(String folder, String name, FlowFile flowFile, FileSettings settings)
      throws IOException {
    String target = join(folder, name);
    Lock lock = locks.get(Math.floorMod(name.hashCode(), locks.size()));
    lock.lock();
    try {
      Storage.Entry existing = storage.find(target);
      if (existing == Storage.Entry.FOLDER) {
        throw new BadDataException(
            "file-exists", target + " is a folder; remove it, or change the filename");
      }
      boolean free = existing == Storage.Entry.NONE || conflict == Conflict.REPLACE;
      if (!free || !write(folder, target, flowFile.content(), settings)) {
        resolveConflict(target, flowFile);
      }
    } finally {
      lock.unlock();
    }
  }

  /** Returns false if another writer took the name meanwhile. */
  private boolean write(String folder, String target, Content content, FileSettings settings)
      throws IOException {
    boolean replace = conflict == Conflict.REPLACE;
    if (!viaDraft) {
      storage.create(target, content, settings, replace);
      return true;
    }
    // Hive, Spark and our own sources all pass over names that start with a dot.
    String draft =
        join(
            folder,
            ".runnel-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()));
    try {
      storage.create(draft, content, settings, false);
      if (storage.rename(draft, target, replace)) {
        return true;
      }
    } catch (IOException | RuntimeException e) {
      try {
        storage.delete(draft);
      } catch (IOException | RuntimeException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
    storage.delete(draft);
    return false;
  }

  private void resolveConflict(String target, FlowFile flowFile) throws IOException {
    switch (conflict) {
      case IGNORE -> {}
      case APPEND -> {
        if ("application/avro-binary".equals(flowFile.attribute(Attributes.MIME_TYPE))) {
          throw new BadDataException(
              "not-appendable",
              "appending Avro to " + target + " would corrupt it; give each file its own name");
        }
        storage.append(target, flowFile.content());
      }
      case FAIL, REPLACE ->
          throw new BadDataException(
              "file-exists",
              target + " exists already; change the filename or Conflict Resolution Strategy");
    }
  }
}
