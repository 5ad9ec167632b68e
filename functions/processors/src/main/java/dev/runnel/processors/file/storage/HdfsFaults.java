package dev.runnel.processors.file.storage;

import static dev.runnel.records.BadDataException.quote;
import static java.util.Objects.requireNonNullElse;

import dev.runnel.api.RetryException;
import dev.runnel.api.UnavailableException;
import dev.runnel.records.BadDataException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Sorts HDFS's faults, for both protocols, by what trying again can do. */
public final class HdfsFaults {
  private HdfsFaults() {}

  /** Refuses a path that no HDFS takes. */
  public static void checkPath(String path) {
    if (path.indexOf(':') >= 0 || path.indexOf('\0') >= 0) {
      throw new BadDataException(
          "bad-path", "HDFS allows no colon or NUL in " + quote(path) + "; change the name");
    }
  }

  /**
   * The fault for an exception of Hadoop's. Unless it concerns one path, the cluster is taken to be
   * down: unreachable, in safe mode, on standby or out of data nodes.
   */
  public static IOException of(String cluster, String exceptionClass, @Nullable String message) {
    String kind = exceptionClass.substring(exceptionClass.lastIndexOf('.') + 1);
    // The lines after the first are a stack trace.
    String reason = requireNonNullElse(message, "").lines().findFirst().orElse(kind);
    return switch (kind) {
      case "InvalidPathException", "FSLimitException$PathComponentTooLongException" ->
          throw new BadDataException("bad-path", reason + "; change the name");
      case "AccessControlException",
          "AlreadyBeingCreatedException",
          "DSQuotaExceededException",
          "FileAlreadyExistsException",
          "FileNotFoundException",
          "FSLimitException$MaxDirectoryItemsExceededException",
          "IllegalArgumentException",
          "NSQuotaExceededException",
          "ParentNotDirectoryException",
          "RecoveryInProgressException" ->
          new RetryException(cluster + " refused the file: " + reason, null);
      default -> new UnavailableException(cluster + " is unavailable: " + reason, null);
    };
  }
}
