package dev.runnel.api;

import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A random UUID that is made only if something reads it. */
final class LazyId implements Attributes.Deferred {
  private @Nullable String id;

  @Override
  public synchronized String get() {
    if (id == null) {
      // An identity need not be unguessable, and a secure generator is slow to start and to run.
      Random random = ThreadLocalRandom.current();
      long version4 = (random.nextLong() & ~0xF000L) | 0x4000L;
      long variant = (random.nextLong() >>> 2) | Long.MIN_VALUE;
      id = new UUID(version4, variant).toString();
    }
    return id;
  }
}
