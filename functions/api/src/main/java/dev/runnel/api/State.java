package dev.runnel.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a step has remembered through {@link Output#remember}, in this run and earlier ones. */
public interface State {
  @Nullable String get(String key);

  /** A copy of everything. */
  Map<String, String> snapshot();
}
