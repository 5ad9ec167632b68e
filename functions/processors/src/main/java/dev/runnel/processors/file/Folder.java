package dev.runnel.processors.file;

import dev.runnel.api.UnavailableException;
import dev.runnel.api.spec.Property;
import dev.runnel.records.BadDataException;
import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** A folder that a source watches. */
final class Folder {
  private final Path root;
  private final String property;
  private final int depth;
  private final Notices notices;
  private boolean seen;

  /** The {@code property} is the one that names the folder. */
  Folder(Path root, String property, boolean recursive, Notices notices) {
    this.root = root.toAbsolutePath().normalize();
    this.property = property;
    this.depth = recursive ? Integer.MAX_VALUE : 1;
    this.notices = notices;
  }

  /** A required property that names a local file or folder. */
  static Property<Path> pathProperty(String name) {
    return Property.of(name, "path", Folder::path).withEnvironment();
  }

  static Path path(String text) {
    if (text.isBlank()) {
      throw new IllegalArgumentException("the path is empty; name a file or folder");
    }
    return Path.of(text);
  }

  /** The path from this folder to something in it, with forward slashes. */
  String relative(Path path) {
    return root.relativize(path).toString().replace(File.separatorChar, '/');
  }

  /** The regular files, oldest first. */
  List<FileVersion> files() throws IOException {
    if (!Files.isDirectory(root) || !Files.isReadable(root)) {
      String problem = root + " is not a readable folder; create it, or correct " + property;
      // At the start this is a mistake in the flow. Later, a volume has gone and may come back.
      if (seen) {
        throw new UnavailableException(problem, null);
      }
      throw new BadDataException("no-such-folder", problem);
    }
    seen = true;
    List<FileVersion> files = list(root, depth, notices);
    files.sort(Comparator.comparing(FileVersion::modified).thenComparing(FileVersion::path));
    return files;
  }

  /** The regular files down to a depth, in no order. A missing folder has none. */
  static List<FileVersion> list(Path folder, int depth, Notices notices) throws IOException {
    List<FileVersion> files = new ArrayList<>();
    Files.walkFileTree(
        folder,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        depth,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()) {
              files.add(FileVersion.of(file, attributes));
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException fault) throws IOException {
            switch (fault) {
              case NoSuchFileException _, FileSystemLoopException _ -> {}
              case AccessDeniedException _ -> notices.warn(unreadable(file));
              default -> throw fault;
            }
            return FileVisitResult.CONTINUE;
          }
        });
    return files;
  }

  static String unreadable(Path file) {
    return file + " is passed over, as permission to read it is denied";
  }
}
