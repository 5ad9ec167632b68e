package dev.runnel.processors.file;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells finished files from those that are still being written. */
final class Writers {
  private static final Duration QUIET_TIME = Duration.ofMillis(250);
  private static final Path PROCESSES = Path.of("/proc");

  private final Clock clock;
  private final Notices notices;

  Writers(Clock clock, Notices notices) {
    this.clock = clock;
    this.notices = notices;
  }

  /**
   * The files that have been quiet for a moment and that no visible process has open for writing.
   * It waits out that moment for a fresh file, so that a single poll can take it.
   */
  List<FileVersion> finished(List<FileVersion> files) throws IOException {
    if (files.isEmpty()) {
      return files;
    }
    awaitQuietTime(files);
    Set<Path> open = openForWriting();
    List<FileVersion> finished = new ArrayList<>();
    for (FileVersion file : files) {
      if (isAmong(open, file)) {
        notices.warn(file.path() + " is open for writing; it will be read once it is closed");
      } else if (file.isCurrent()) {
        finished.add(file);
      }
    }
    return finished;
  }

  private static boolean isAmong(Set<Path> realPaths, FileVersion file) throws IOException {
    try {
      return realPaths.contains(file.path().toRealPath());
    } catch (NoSuchFileException _) {
      return false;
    }
  }

  private void awaitQuietTime(List<FileVersion> files) throws InterruptedIOException {
    Duration age =
        files.stream().map(file -> file.age(clock)).min(Comparator.naturalOrder()).orElseThrow();
    if (age.compareTo(QUIET_TIME) >= 0) {
      return;
    }
    try {
      // A file server's clock may be ahead of ours.
      Thread.sleep(age.isNegative() ? QUIET_TIME : QUIET_TIME.minus(age));
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  /** Linux shows each open file as a link, which is writable if the file is open for writing. */
  private static Set<Path> openForWriting() {
    Set<Path> open = new HashSet<>();
    for (Path process : visibleEntries(PROCESSES, "[0-9]*")) {
      for (Path descriptor : visibleEntries(process.resolve("fd"), "*")) {
        try {
          if (Files.getPosixFilePermissions(descriptor, LinkOption.NOFOLLOW_LINKS)
              .contains(PosixFilePermission.OWNER_WRITE)) {
            open.add(Files.readSymbolicLink(descriptor));
          }
        } catch (IOException _) {
          // It has just been closed.
        }
      }
    }
    return open;
  }

  private static List<Path> visibleEntries(Path folder, String glob) {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder, glob)) {
      stream.forEach(entries::add);
    } catch (IOException | DirectoryIteratorException _) {
      // The process has ended or is another user's, or this is not Linux.
    }
    return entries;
  }
}
