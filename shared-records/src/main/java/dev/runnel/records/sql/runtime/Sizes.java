package dev.runnel.records.sql.runtime;

import dev.runnel.records.schema.Struct;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates of what values take on the heap. They err on the high side. */
public final class Sizes {
  /** An entry in a hash table or sort buffer, besides the values in it. */
  public static final int ENTRY = 80;

  private Sizes() {}

  public static long ofRow(@Nullable Object[] row) {
    long size = 16 + 4L * row.length;
    for (Object value : row) {
      size += of(value);
    }
    return size;
  }

  public static long of(@Nullable Object value) {
    if (value == null) {
      return 0;
    }
    return value instanceof String text ? 40 + 2L * text.length() : ofOther(value);
  }

  private static long ofOther(Object value) {
    return switch (value) {
      case BigDecimal number -> 96 + number.precision();
      case Number _ -> 24;
      case byte[] bytes -> 24L + bytes.length;
      case Struct struct -> 24 + ofRow(struct.values());
      case List<?> list -> 40 + ofRow(list.toArray());
      case Map<?, ?> map ->
          64 + 48L * map.size() + ofRow(map.keySet().toArray()) + ofRow(map.values().toArray());
      case LocalDateTime _ -> 72;
      default -> 32;
    };
  }
}
