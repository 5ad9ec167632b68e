package dev.runnel.processors.file;

import java.nio.file.Path;

/** A file's name in two parts. The extension has its dot, or is empty. */
record FileName(String stem, String extension) {
  static FileName of(String name) {
    int dot = name.lastIndexOf('.');
    return dot <= 0
        ? new FileName(name, "")
        : new FileName(name.substring(0, dot), name.substring(dot));
  }

  static FileName of(Path file) {
    return of(file.getFileName().toString());
  }

  /** The name with something put before its extension. */
  String with(String addition) {
    return stem + addition + extension;
  }
}
