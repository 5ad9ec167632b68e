package dev.runnel.processors.file;

import dev.runnel.api.Log;
import java.util.HashSet;
import java.util.Set;

/** Warnings about conditions that each poll would meet again. Each is given once. */
final class Notices {
  private static final int REMEMBERED = 10_000;

  private final Log log;
  private final Set<String> given = new HashSet<>();

  Notices(Log log) {
    this.log = log;
  }

  void warn(String message) {
    if (given.size() == REMEMBERED) {
      given.clear();
    }
    if (given.add(message)) {
      log.warn(message);
    }
  }
}
