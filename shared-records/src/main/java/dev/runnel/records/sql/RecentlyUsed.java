package dev.runnel.records.sql;

import java.util.LinkedHashMap;
import java.util.function.Function;

/** A cache that keeps the entries used last. */
final class RecentlyUsed<K, V> {
  private static final int CAPACITY = 32;

  private final LinkedHashMap<K, V> entries = new LinkedHashMap<>(16, 0.75f, true);

  synchronized V get(K key, Function<K, V> maker) {
    V value = entries.computeIfAbsent(key, maker);
    if (entries.size() > CAPACITY) {
      entries.pollFirstEntry();
    }
    return value;
  }
}
