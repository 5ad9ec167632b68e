package dev.runnel.processors.file;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * How far one file has been read. It follows the file's bytes through renames and copies.
 *
 * @param id never used for another file, so that equal content still gets different filenames
 * @param log the path being tailed that the file has, or once had
 * @param name the file's name when last seen, in the same folder
 * @param fileKey the file's key when last seen
 * @param copy whether the file was copied from the log, as opposed to being it or renamed from it
 */
record Cursor(long id, Path log, String name, String fileKey, boolean copy, Fingerprint read) {
  private static final String PREFIX = "file.";

  /** The cursors in a step's state, oldest first. */
  static List<Cursor> allIn(Map<String, String> state) {
    return state.entrySet().stream()
        .filter(entry -> entry.getKey().startsWith(PREFIX))
        .map(entry -> parse(entry.getKey(), entry.getValue()))
        .sorted(Comparator.comparingLong(Cursor::id))
        .toList();
  }

  private static Cursor parse(String key, String value) {
    String[] parts = value.split("/", 6);
    return new Cursor(
        Long.parseLong(key.substring(PREFIX.length())),
        Path.of(parts[5]),
        parts[4],
        parts[3],
        Boolean.parseBoolean(parts[2]),
        new Fingerprint(Long.parseLong(parts[0]), Long.parseLong(parts[1])));
  }

  String stateKey() {
    return PREFIX + id;
  }

  /** The parts are joined by the one character that no file's name has. */
  String stateValue() {
    return read.length()
        + "/"
        + read.digest()
        + "/"
        + copy
        + "/"
        + fileKey
        + "/"
        + name
        + "/"
        + log;
  }

  long position() {
    return read.length();
  }

  boolean isLive() {
    return name.equals(log.getFileName().toString());
  }

  Cursor advancedTo(Fingerprint further) {
    return new Cursor(id, log, name, fileKey, copy, further);
  }
}
