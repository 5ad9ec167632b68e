package dev.runnel.connectors.hadoop;

import dev.runnel.api.content.Content;
import dev.runnel.processors.file.storage.BlockLayout;
import dev.runnel.processors.file.storage.FileSettings;
import dev.runnel.processors.file.storage.HdfsFaults;
import dev.runnel.processors.file.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.ipc.RemoteException;
import org.jspecify.annotations.Nullable;

/** Whatever file system Hadoop's client reaches. */
final class HadoopStorage implements Storage {
  @FunctionalInterface
  private interface Call<T> {
    T on(FileSystem fileSystem) throws IOException;
  }

  private static final int BUFFER_SIZE = 1 << 16;

  private final Optional<URI> address;
  private final List<java.nio.file.Path> configurationFiles;
  private final BlockLayout layout;
  private @Nullable FileSystem connected;

  HadoopStorage(
      Optional<URI> address, List<java.nio.file.Path> configurationFiles, BlockLayout layout) {
    this.address = address;
    this.configurationFiles = configurationFiles;
    this.layout = layout;
  }

  private synchronized FileSystem connect() throws IOException {
    if (connected == null) {
      try {
        Configuration configuration = configuration();
        URI cluster = address.orElseGet(() -> FileSystem.getDefaultUri(configuration));
        connected =
            cluster.getUserInfo() == null
                ? FileSystem.newInstance(cluster, configuration)
                : FileSystem.newInstance(cluster, configuration, cluster.getUserInfo());
        connected.setWriteChecksum(false);
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException();
      } catch (RuntimeException e) {
        // This is how Hadoop reports an unknown host.
        throw new IOException(e.getMessage(), e);
      }
    }
    return connected;
  }

  private Configuration configuration() throws IOException {
    // The engine has its own back-off, so Hadoop's minutes of silent retries are cut short.
    Configuration defaults = new Configuration(false);
    defaults.setInt("ipc.client.connect.max.retries", 0);
    defaults.setInt("ipc.client.connect.max.retries.on.timeouts", 0);
    defaults.setInt("dfs.client.failover.max.attempts", 4);
    // Without this, no append succeeds on a cluster with fewer nodes than the file has copies.
    defaults.setBoolean("dfs.client.block.write.replace-datanode-on-failure.best-effort", true);
    Configuration configuration = new Configuration();
    configuration.addResource(defaults);
    for (java.nio.file.Path file : configurationFiles) {
      configuration.addResource(load(file));
    }
    // Its shutdown hook would close the client while the flow is still draining.
    configuration.setBoolean("fs.automatic.close", false);
    return configuration;
  }

  private static Configuration load(java.nio.file.Path file) throws IOException {
    Configuration site = new Configuration(false);
    site.addResource(file.toUri().toURL());
    try {
      site.size();
      return site;
    } catch (RuntimeException e) {
      throw new IOException(
          file + " cannot be read as XML; correct it, or Hadoop Configuration Resources", e);
    }
  }

  private <T> T call(Call<T> call) throws IOException {
    try {
      return call.on(connect());
    } catch (IOException | IllegalArgumentException e) {
      String kind =
          e instanceof RemoteException remote ? remote.getClassName() : e.getClass().getName();
      throw HdfsFaults.of(address.map(URI::toString).orElse("HDFS"), kind, e.getMessage());
    }
  }

  /** Built from parts, so that nothing in it is taken for a scheme or a host. */
  private static Path path(String text) {
    return new Path(null, null, text);
  }

  @Override
  public URI address(String path) throws IOException {
    HdfsFaults.checkPath(path);
    return call(files -> files.makeQualified(path(path)).toUri());
  }

  @Override
  public Entry find(String path) throws IOException {
    return call(
        files -> {
          try {
            return files.getFileStatus(path(path)).isDirectory() ? Entry.FOLDER : Entry.FILE;
          } catch (FileNotFoundException _) {
            return Entry.NONE;
          }
        });
  }

  @Override
  public void makeFolders(String path, FileSettings settings) throws IOException {
    call(
        files ->
            files.mkdirs(path(path), permission(settings, FsPermission.getDirDefault()))
                && apply(settings, files, path(path)));
  }

  @Override
  public void create(String path, Content content, FileSettings settings, boolean replace)
      throws IOException {
    Path file = path(path);
    call(
        files -> {
          write(
              content,
              files.create(
                  file,
                  permission(settings, FsPermission.getFileDefault()),
                  replace,
                  BUFFER_SIZE,
                  layout
                      .replication()
                      .map(Integer::shortValue)
                      .orElseGet(() -> files.getDefaultReplication(file)),
                  layout.blockSize().orElseGet(() -> files.getDefaultBlockSize(file)),
                  null));
          return apply(settings, files, file);
        });
  }

  private static FsPermission permission(FileSettings settings, FsPermission usual) {
    return settings.mode().map(mode -> new FsPermission(mode.shortValue())).orElse(usual);
  }

  private static boolean apply(FileSettings settings, FileSystem files, Path path)
      throws IOException {
    if (settings.mode().isPresent()) {
      // On creation, the cluster's own umask was taken off as well.
      files.setPermission(path, new FsPermission(settings.mode().get().shortValue()));
    }
    if (settings.changesOwnership()) {
      files.setOwner(path, settings.owner().orElse(null), settings.group().orElse(null));
    }
    return true;
  }

  @Override
  public void append(String path, Content content) throws IOException {
    call(files -> write(content, files.append(path(path), BUFFER_SIZE)));
  }

  private static long write(Content content, FSDataOutputStream out) throws IOException {
    // Closing a failed stream throws the same exception again, which try-with-resources cannot
    // take.
    try {
      content.writeTo(out);
      out.hsync();
      return out.getPos();
    } finally {
      out.close();
    }
  }

  @Override
  public boolean rename(String from, String to, boolean replace) throws IOException {
    return call(
        files -> {
          if (replace && files instanceof DistributedFileSystem hdfs) {
            hdfs.rename(path(from), path(to), Options.Rename.OVERWRITE);
            return true;
          }
          if (replace) {
            files.delete(path(to), false);
          }
          if (files.rename(path(from), path(to))) {
            return true;
          }
          if (!replace && files.exists(path(to))) {
            return false;
          }
          throw new IOException("it would not rename " + from + " to " + to);
        });
  }

  @Override
  public void delete(String path) throws IOException {
    call(files -> files.delete(path(path), false));
  }

  @Override
  public synchronized void close() throws IOException {
    if (connected != null) {
      connected.close();
    }
  }
}
