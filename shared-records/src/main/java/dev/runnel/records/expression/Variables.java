package dev.runnel.records.expression;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The named values that an expression reads. */
public interface Variables {
  @Nullable String get(String name);

  Set<String> names();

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
