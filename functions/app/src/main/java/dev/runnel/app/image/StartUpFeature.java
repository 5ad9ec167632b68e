package dev.runnel.app.image;

import org.graalvm.nativeimage.hosted.Feature;
import org.graalvm.nativeimage.hosted.RuntimeClassInitialization;

/**
 * Quarkus initialises classes while it builds a native image. These must wait for the real process.
 */
public final class StartUpFeature implements Feature {
  @Override
  public void afterRegistration(AfterRegistrationAccess access) {
    RuntimeClassInitialization.initializeAtRunTime(
        // They start threads, or count cores.
        "dev.runnel.api.content.SpilledContent",
        "dev.runnel.records.stream.OrderedResults$Workers",
        // They seed random numbers, load a native library, or read the environment.
        "org.apache.hc",
        "org.xerial.snappy");
  }
}
