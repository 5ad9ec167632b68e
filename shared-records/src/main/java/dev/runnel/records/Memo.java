package dev.runnel.records;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Remembers a function's recent results, for what is compiled from data. Safe to share. */
public final class Memo<K, V> {
  private static final int MOST_ENTRIES = 64;

  private final Map<K, V> results = new ConcurrentHashMap<>();
  private final Function<K, V> function;

  public Memo(Function<K, V> function) {
    this.function = function;
  }

  public V get(K key) {
    V result = results.get(key);
    if (result == null) {
      result = function.apply(key);
      if (results.size() >= MOST_ENTRIES) {
        results.clear();
      }
      results.put(key, result);
    }
    return result;
  }
}
