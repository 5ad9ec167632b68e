package dev.runnel.records.expression;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The named values that an expression reads. */
public interface Variables {
  @Nullable String get(String name);

  Set<String> names();

  /** The same value as {@link #get}, or the {@code Long} or {@code Double} that has that text. */
  default @Nullable Object value(String name) {
    return get(name);
  }

  /** What {@code field(path)} gives, in the same forms as {@link #value}. */
  default @Nullable Object field(String path) {
    return null;
  }

  static Variables of(Map<String, String> values) {
    return new Variables() {
      @Override
      public @Nullable String get(String name) {
        return values.get(name);
      }

      @Override
      public Set<String> names() {
        return values.keySet();
      }
    };
  }
}
