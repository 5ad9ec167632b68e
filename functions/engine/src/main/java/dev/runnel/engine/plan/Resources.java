package dev.runnel.engine.plan;

import dev.runnel.api.Log;
import dev.runnel.engine.Causes;
import java.util.ArrayDeque;
import java.util.Deque;

/** What a plan has opened, to be closed in reverse. */
final class Resources {
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();

  <T> T add(T part) {
    if (part instanceof AutoCloseable resource) {
      opened.push(resource);
    }
    return part;
  }

  void close(Log log) {
    for (AutoCloseable resource = opened.poll(); resource != null; resource = opened.poll()) {
      try {
        resource.close();
      } catch (Exception e) {
        log.warn(
            "could not close " + resource.getClass().getSimpleName() + ": " + Causes.describe(e));
      }
    }
  }
}
