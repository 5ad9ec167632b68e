package dev.runnel.engine;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Puts exceptions into words. */
public final class Causes {
  private Causes() {}

  /** The message, completed where the JDK gives only a file's name. */
  public static String describe(Throwable cause) {
    return switch (cause) {
      case NoSuchFileException e when e.getReason() == null -> e.getFile() + " does not exist";
      case AccessDeniedException e when e.getReason() == null -> "no permission for " + e.getFile();
      case NotDirectoryException e -> e.getFile() + " is not a folder";
      case FileAlreadyExistsException e when e.getReason() == null ->
          e.getFile() + " is in the way";
      case UncheckedIOException e -> describe(requireNonNull(e.getCause()));
      default -> Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    };
  }

  public static String stackTrace(Throwable cause) {
    StringWriter trace = new StringWriter();
    cause.printStackTrace(new PrintWriter(trace));
    return trace.toString().strip();
  }
}
