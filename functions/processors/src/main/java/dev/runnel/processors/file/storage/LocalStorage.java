package dev.runnel.processors.file.storage;

import static dev.runnel.records.BadDataException.quote;
import static java.util.Objects.requireNonNull;

import dev.runnel.api.RetryException;
import dev.runnel.api.content.Content;
import dev.runnel.records.BadDataException;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;

/** This machine's file system. */
public final class LocalStorage implements Storage {
  private final boolean syncsLater;
  private final Set<Path> unsynced = new HashSet<>();

  public LocalStorage() {
    this(false);
  }

  private LocalStorage(boolean syncsLater) {
    this.syncsLater = syncsLater;
  }

  /** For one thread. What it renames is durable only after {@link #syncFolders}. */
  public static LocalStorage syncingFoldersLater() {
    return new LocalStorage(true);
  }

  public void syncFolders() throws IOException {
    for (Path folder : unsynced) {
      sync(folder);
    }
    unsynced.clear();
  }

  /** A path whose text came from a FlowFile. */
  public static Path path(String text) {
    try {
      return Path.of(text).toAbsolutePath();
    } catch (InvalidPathException e) {
      throw new BadDataException(
          "bad-path",
          quote(text) + " cannot be a path here (" + e.getReason() + "); correct it, or the locale",
          e);
    }
  }

  @Override
  public URI address(String path) {
    return path(path).normalize().toUri();
  }

  @Override
  public Entry find(String path) {
    Path file = path(path);
    if (Files.isDirectory(file)) {
      return Entry.FOLDER;
    }
    return Files.exists(file, LinkOption.NOFOLLOW_LINKS) ? Entry.FILE : Entry.NONE;
  }

  @Override
  public void makeFolders(String path, FileSettings settings) throws IOException {
    try {
      makeFolder(path(path), settings);
    } catch (FileSystemException e) {
      throw explained(e);
    }
  }

  private static void makeFolder(Path folder, FileSettings settings) throws IOException {
    if (!Files.isDirectory(folder)) {
      makeFolder(requireNonNull(folder.getParent()), settings);
      Files.createDirectories(folder);
      apply(settings, folder);
      sync(requireNonNull(folder.getParent()));
    }
  }

  @Override
  public void create(String path, Content content, FileSettings settings, boolean replace)
      throws IOException {
    Path file = path(path);
    try (FileChannel channel =
        FileChannel.open(
            file,
            StandardOpenOption.WRITE,
            StandardOpenOption.TRUNCATE_EXISTING,
            replace ? StandardOpenOption.CREATE : StandardOpenOption.CREATE_NEW)) {
      apply(settings, file);
      content.writeTo(Channels.newOutputStream(channel));
      if (settings.modified().isPresent()) {
        Files.setLastModifiedTime(file, FileTime.from(settings.modified().get()));
      }
      channel.force(true);
    } catch (FileSystemException e) {
      throw explained(e);
    }
  }

  @Override
  public void append(String path, Content content) throws IOException {
    try (FileChannel channel = FileChannel.open(path(path), StandardOpenOption.APPEND)) {
      long before = channel.size();
      try {
        content.writeTo(Channels.newOutputStream(channel));
        channel.force(true);
      } catch (IOException e) {
        // Otherwise the next attempt would follow half a line.
        channel.truncate(before);
        throw e;
      }
    } catch (FileSystemException e) {
      throw explained(e);
    }
  }

  @Override
  public boolean rename(String from, String to, boolean replace) throws IOException {
    Path target = path(to);
    try {
      if (replace) {
        Files.move(path(from), target, StandardCopyOption.ATOMIC_MOVE);
      } else {
        renameUnlessTaken(path(from), target);
      }
    } catch (FileAlreadyExistsException _) {
      return false;
    }
    Path folder = requireNonNull(target.getParent());
    if (syncsLater) {
      unsynced.add(folder);
    } else {
      sync(folder);
    }
    return true;
  }

  /** A link cannot replace another process's file. A plain move can, between its check and act. */
  private static void renameUnlessTaken(Path source, Path target) throws IOException {
    try {
      Files.createLink(target, source);
    } catch (FileSystemException _) {
      // The name is taken, which the move reports too, or this file system has no links.
      Files.move(source, target);
    }
    Files.deleteIfExists(source);
  }

  @Override
  public void delete(String path) throws IOException {
    Files.deleteIfExists(path(path));
  }

  @Override
  public void close() {}

  private static void apply(FileSettings settings, Path file) throws IOException {
    if (settings.mode().isPresent()) {
      int mode = settings.mode().get();
      Set<PosixFilePermission> permissions = EnumSet.noneOf(PosixFilePermission.class);
      int bit = 0400;
      for (PosixFilePermission permission : PosixFilePermission.values()) {
        if ((mode & bit) != 0) {
          permissions.add(permission);
        }
        bit >>= 1;
      }
      Files.setPosixFilePermissions(file, permissions);
    }
    UserPrincipalLookupService accounts = file.getFileSystem().getUserPrincipalLookupService();
    try {
      if (settings.group().isPresent()) {
        Files.getFileAttributeView(file, PosixFileAttributeView.class)
            .setGroup(accounts.lookupPrincipalByGroupName(settings.group().get()));
      }
      if (settings.owner().isPresent()) {
        Files.setOwner(file, accounts.lookupPrincipalByName(settings.owner().get()));
      }
    } catch (UserPrincipalNotFoundException e) {
      throw new BadDataException(
          "unknown-owner", "there is no user or group " + quote(e.getName()) + "; correct it", e);
    }
  }

  /** A new name survives a power cut only once its folder is synced. */
  private static void sync(Path folder) throws IOException {
    try (FileChannel channel = FileChannel.open(folder)) {
      channel.force(true);
    } catch (AccessDeniedException _) {
      // A drop box that may not be read cannot be synced, and neither can a folder on Windows.
    }
  }

  /** The JDK's message is often the path alone. */
  private static IOException explained(FileSystemException fault) {
    String reason =
        switch (fault) {
          case AccessDeniedException _ -> "permission is denied";
          case FileAlreadyExistsException _ -> "a file is in the way";
          case NoSuchFileException _ -> "it has gone";
          default -> String.valueOf(fault.getReason());
        };
    return new RetryException("cannot write " + fault.getFile() + ": " + reason, fault);
  }
}
