package dev.runnel.processors.file;

import static dev.runnel.records.BadDataException.quote;

import java.nio.file.Path;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The names that a log has after rotation. */
record RollingPattern(String text) {
  /**
   * What logrotate and most logging libraries make: app.log.1, app.log.2024-01-31,
   * app.log-20240131.
   */
  static final RollingPattern USUAL = new RollingPattern("");

  private static final String FILENAME = "${filename}";
  private static final Set<String> COMPRESSED =
      Set.of(".gz", ".bz2", ".xz", ".zst", ".zip", ".lz4", ".Z");

  static RollingPattern parse(String text) {
    if (text.contains("/") || text.replace(FILENAME, "").contains("${")) {
      throw new IllegalArgumentException(
          quote(text) + " is not a pattern for a name; use only text, *, ? and " + FILENAME);
    }
    return new RollingPattern(text);
  }

  static boolean isCompressed(FileVersion file) {
    return COMPRESSED.contains(FileName.of(file.name()).extension());
  }

  Predicate<String> namesFor(Path log) {
    if (text.isEmpty()) {
      String name = Pattern.quote(log.getFileName().toString());
      return Pattern.compile(name + "(\\.\\d|-\\d{8})[\\d._-]*").asMatchPredicate();
    }
    StringBuilder regex = new StringBuilder();
    for (String piece : text.splitWithDelimiters("[*?]|" + Pattern.quote(FILENAME), 0)) {
      regex.append(
          switch (piece) {
            case "*" -> ".*";
            case "?" -> ".";
            case FILENAME -> Pattern.quote(FileName.of(log).stem());
            default -> Pattern.quote(piece);
          });
    }
    return Pattern.compile(regex.toString()).asMatchPredicate();
  }
}
