package dev.runnel.connectors.hadoop;

import dev.runnel.processors.file.storage.BlockLayout;
import dev.runnel.processors.file.storage.HadoopClient;
import dev.runnel.processors.file.storage.Storage;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Offers Hadoop's client to PutHDFS. */
public final class HadoopConnector implements HadoopClient {
  @Override
  public Storage storage(Optional<URI> address, List<Path> configurationFiles, BlockLayout layout) {
    return new HadoopStorage(address, configurationFiles, layout);
  }
}
