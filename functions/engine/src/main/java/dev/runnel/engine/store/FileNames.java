package dev.runnel.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;

/** Makes file names from the names of flows and steps. */
public final class FileNames {
  private FileNames() {}

  /** A name that is one path segment on any system, and differs for different input. */
  public static String safe(String name) {
    return URLEncoder.encode(name, UTF_8).replace(".", "%2E").replace("*", "%2A");
  }
}
