package dev.runnel.records.sql.runtime;

import dev.runnel.records.schema.Struct;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The order and the equality of values. */
public final class Ordering {
  private Ordering() {}

  /** Compares values of one type. Values of a union that differ in type are ordered by type. */
  @SuppressWarnings("unchecked") // Both are of the same class.
  public static int compare(Object left, Object right) {
    if (left instanceof String a && right instanceof String b) {
      return a.compareTo(b);
    }
    if (left instanceof Integer a && right instanceof Integer b) {
      return Integer.compare(a, b);
    }
    if (left instanceof Long a && right instanceof Long b) {
      return Long.compare(a, b);
    }
    // Adding zero turns -0.0 into 0.0.
    if (left instanceof Double a && right instanceof Double b) {
      return Double.compare(a + 0.0, b + 0.0);
    }
    return switch (left) {
      case Float a when right instanceof Float b -> Float.compare(a + 0f, b + 0f);
      case byte[] a when right instanceof byte[] b -> Arrays.compareUnsigned(a, b);
      case UUID a when right instanceof UUID b -> a.toString().compareTo(b.toString());
      case Struct a when right instanceof Struct b -> compareAll(a.values(), b.values());
      case List<?> a when right instanceof List<?> b -> compareAll(a.toArray(), b.toArray());
      case Map<?, ?> a when right instanceof Map<?, ?> b -> compareAll(entries(a), entries(b));
      case Comparable<?> a when a.getClass() == right.getClass() ->
          ((Comparable<Object>) a).compareTo(right);
      default -> left.getClass().getName().compareTo(right.getClass().getName());
    };
  }

  private static int compareAll(@Nullable Object[] left, @Nullable Object[] right) {
    return Arrays.compare(left, right, Comparator.nullsLast(Ordering::compare));
  }

  private static Object[] entries(Map<?, ?> map) {
    return new TreeMap<>(map)
        .entrySet().stream()
            .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
            .toArray();
  }

  /** A stand-in for hash tables: equal exactly when the values compare as equal. */
  public static Object key(@Nullable Object value) {
    if (value instanceof String || value instanceof Integer || value instanceof Long) {
      return value;
    }
    return switch (value) {
      case null -> Missing.NULL;
      case Double number -> number + 0.0;
      case Float number -> number + 0f;
      case BigDecimal number -> number.stripTrailingZeros();
      case byte[] bytes -> ByteBuffer.wrap(bytes);
      case Struct struct -> key(struct.values(), struct.values().length);
      case List<?> list -> new Tuple(list.toArray(), list.size());
      case Map<?, ?> map -> new Tuple(entries(map), map.size());
      default -> value;
    };
  }

  /** The key of the first {@code count} values together. */
  public static Object key(@Nullable Object[] values, int count) {
    return count == 1 ? key(values[0]) : new Tuple(values, count);
  }

  private enum Missing {
    NULL
  }

  private static final class Tuple {
    private final Object[] keys;
    private final int hash;

    Tuple(@Nullable Object[] values, int count) {
      keys = new Object[count];
      int mixed = 0;
      for (int i = 0; i < count; i++) {
        keys[i] = key(values[i]);
        // The usual factor of 31 makes pairs of small numbers collide.
        mixed = mixed * 0x9E3779B1 + keys[i].hashCode();
      }
      hash = mixed;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Tuple that && hash == that.hash && Arrays.equals(keys, that.keys);
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
