package dev.runnel.processors.file;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One look at the logs and the files beside them, which finds the file that each cursor is in. */
final class Survey {
  /** A file to be read, the log that it belongs to, and its cursor if it has one already. */
  static final class Finding {
    final FileVersion file;
    final Path log;
    @Nullable Cursor cursor;

    /** A live file before its folder was listed. It shows a truncation that no cursor would. */
    Fingerprint surveyed = Fingerprint.EMPTY;

    private Finding(FileVersion file, Path log) {
      this.file = file;
      this.log = log;
    }

    boolean isLive() {
      return file.path().equals(log);
    }

    long position() {
      return cursor == null ? 0 : cursor.position();
    }

    Cursor cursor(long id, boolean copy, Fingerprint read) {
      return new Cursor(id, log, file.name(), file.key(), copy && !isLive(), read);
    }
  }

  /** Two names for one file, such as a link called "current", are one finding. */
  private record Identity(Path folder, String key) {
    static Identity of(FileVersion file) {
      return new Identity(file.folder(), file.key());
    }
  }

  private final Notices notices;
  private final Map<Path, List<FileVersion>> folders = new HashMap<>();
  private final Map<Identity, Finding> findings = new LinkedHashMap<>();
  private final Map<Path, Finding> live = new HashMap<>();
  private final Set<Path> stayed = new HashSet<>();
  private final List<Cursor> lost = new ArrayList<>();
  private final List<Cursor> outOfReach = new ArrayList<>();

  Survey(List<Path> logs, RollingPattern rolling, List<Cursor> cursors, Notices notices)
      throws IOException {
    this.notices = notices;
    for (Path log : logs) {
      FileVersion.find(log).ifPresent(file -> live.put(log, add(file, log)));
    }
    for (Finding log : live.values()) {
      log.surveyed = Fingerprint.of(log.file, log.file.size());
    }
    for (Path log : logs) {
      Predicate<String> rolled = rolling.namesFor(log);
      for (FileVersion file : filesBeside(log)) {
        if (rolled.test(file.name())) {
          add(file, log);
        }
      }
    }
    List<Cursor> moved = new ArrayList<>();
    for (Cursor cursor : cursors) {
      Finding log = live.get(cursor.log());
      if (cursor.isLive() && log != null && log.file.key().equals(cursor.fileKey())) {
        stayed.add(cursor.log());
      }
      if (!findByKey(cursor)) {
        moved.add(cursor);
      }
    }
    for (Cursor cursor : moved) {
      if (!findByContent(cursor)) {
        (Files.isDirectory(folderOf(cursor.log())) ? lost : outOfReach).add(cursor);
      }
    }
  }

  /** The files of each log in the order that they were written, so the live one comes last. */
  List<Finding> findings() {
    return findings.values().stream()
        .sorted(
            Comparator.<Finding, Path>comparing(found -> found.log)
                .thenComparing(Finding::isLive)
                .thenComparing(found -> found.position() == 0)
                .thenComparing(found -> found.file.modified())
                .thenComparing(found -> found.file.name(), Comparator.reverseOrder()))
        .toList();
  }

  /** The cursors whose bytes are in no file any more. */
  List<Cursor> lost() {
    return lost;
  }

  /** The cursors whose folder has gone, and may be on a volume that will be back. */
  List<Cursor> outOfReach() {
    return outOfReach;
  }

  /** Whether the log is still the same file, so that any new file beside it must be a copy. */
  boolean keptItsFile(Path log) {
    return stayed.contains(log);
  }

  /**
   * If the finding is a copy of a log that has not been truncated yet, how far that log has been
   * read. The bytes that they share are read from the log alone.
   */
  Optional<Long> positionOfOriginal(Finding found) throws IOException {
    Finding log = live.get(found.log);
    if (log == null || found.isLive() || !mayBeFreshCopy(found, log)) {
      return Optional.empty();
    }
    boolean same = Fingerprint.of(found.file, found.file.size()).fits(log.file);
    if (!log.surveyed.fits(log.file)) {
      // The truncation came after the cursors were placed, so they are out of date.
      throw new LogFile.RotatedException();
    }
    return same ? Optional.of(log.position()) : Optional.empty();
  }

  private static boolean mayBeFreshCopy(Finding found, Finding log) {
    return (found.cursor == null || found.cursor.copy())
        && found.position() < found.file.size()
        && (log.position() > 0 || log.file.modified().isBefore(found.file.modified()));
  }

  private boolean findByKey(Cursor cursor) throws IOException {
    Finding known = findings.get(new Identity(folderOf(cursor.log()), cursor.fileKey()));
    if (known != null) {
      return known.cursor == null
          && cursor.read().fits(known.file)
          && place(cursor, known, cursor.copy());
    }
    for (FileVersion file : filesBeside(cursor.log())) {
      // Keys are used again, so the bytes must agree too or, if none were read, the names.
      if (file.key().equals(cursor.fileKey())
          && (cursor.position() > 0
              ? cursor.read().fits(file)
              : isNamedAfter(cursor.log(), file))) {
        return place(cursor, add(file, cursor.log()), cursor.copy());
      }
    }
    return false;
  }

  private boolean findByContent(Cursor cursor) throws IOException {
    if (cursor.position() == 0) {
      return false;
    }

    for (FileVersion file : filesBeside(cursor.log())) {
      Finding known = findings.get(Identity.of(file));
      boolean related =
          known == null
              ? isNamedAfter(cursor.log(), file)
              : known.log.equals(cursor.log()) || file.name().startsWith(cursor.name());
      boolean free =
          known == null
              || known.cursor == null
              || (known.cursor.copy() && known.position() <= cursor.position());
      if (related && free && cursor.read().fits(file)) {
        return place(cursor, add(file, cursor.log()), keptItsFile(cursor.log()) || cursor.copy());
      }
    }
    return false;
  }

  private static boolean isNamedAfter(Path log, FileVersion file) {
    return file.name().startsWith(FileName.of(log).stem());
  }

  private boolean place(Cursor cursor, Finding found, boolean copy) {
    found.cursor = found.cursor(cursor.id(), copy, cursor.read());
    return true;
  }

  private Finding add(FileVersion file, Path log) {
    return findings.computeIfAbsent(Identity.of(file), _ -> new Finding(file, log));
  }

  /** The newest come first. */
  private List<FileVersion> filesBeside(Path log) throws IOException {
    List<FileVersion> files = folders.get(folderOf(log));
    if (files == null) {
      files = Folder.list(folderOf(log), 1, notices);
      files.removeIf(RollingPattern::isCompressed);
      files.sort(Comparator.comparing(FileVersion::modified).reversed());
      folders.put(folderOf(log), files);
    }
    return files;
  }

  private static Path folderOf(Path log) {
    return requireNonNull(log.getParent());
  }
}
