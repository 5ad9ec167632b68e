package dev.runnel.processors.file.storage;

import java.time.Instant;
import java.util.Optional;

/**
 * What a new file is given. Whatever is absent is left to the file system.
 *
 * @param mode the permissions, as Unix bits
 * @param modified the modification time, which only local files take
 */
public record FileSettings(
    Optional<Integer> mode,
    Optional<String> owner,
    Optional<String> group,
    Optional<Instant> modified) {
  /** The settings for a folder of such files: open to its owner and to whoever may read them. */
  public FileSettings forFolder() {
    return new FileSettings(
        mode.map(bits -> 0700 | bits | ((bits & 0444) >> 2)), owner, group, Optional.empty());
  }

  public boolean changesOwnership() {
    return owner.isPresent() || group.isPresent();
  }
}
