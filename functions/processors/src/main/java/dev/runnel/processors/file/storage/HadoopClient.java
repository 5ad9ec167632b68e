package dev.runnel.processors.file.storage;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** Hadoop's own client, which only the JVM distribution has. Found by {@link ServiceLoader}. */
public interface HadoopClient {
  /** The file system at the address or, without one, the default of the configuration files. */
  Storage storage(Optional<URI> address, List<Path> configurationFiles, BlockLayout layout);
}
