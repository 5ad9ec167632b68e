package dev.runnel.processors.file.storage;

import static dev.runnel.records.BadDataException.quote;

import com.fasterxml.jackson.databind.JsonNode;
import dev.runnel.api.content.Content;
import dev.runnel.records.BadDataException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** HDFS through its REST interface, which needs none of Hadoop's code. */
public final class WebHdfsStorage implements Storage {
  private final URI cluster;
  private final BlockLayout layout;
  private @Nullable WebHdfsClient client;

  public WebHdfsStorage(URI cluster, BlockLayout layout) {
    this.cluster = cluster;
    this.layout = layout;
  }

  private synchronized WebHdfsClient client() {
    if (client == null) {
      client = new WebHdfsClient(cluster);
    }
    return client;
  }

  @Override
  public URI address(String path) {
    HdfsFaults.checkPath(path);
    try {
      return new URI(
          cluster.getScheme(),
          null,
          cluster.getHost(),
          cluster.getPort(),
          normal(path),
          null,
          null);
    } catch (URISyntaxException e) {
      throw new BadDataException("bad-path", quote(path) + " is not a path; correct it", e);
    }
  }

  /** HDFS refuses the "." and the doubled slashes that {@code ${path}} brings. */
  private static String normal(String path) {
    List<String> names = new ArrayList<>();
    for (String name : path.split("/", -1)) {
      if (name.equals("..") && !names.isEmpty()) {
        names.removeLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.add(name);
      }
    }
    return "/" + String.join("/", names);
  }

  @Override
  public Entry find(String path) throws IOException {
    try {
      JsonNode status = client().call("GET", normal(path), operation("GETFILESTATUS"));
      return switch (status.at("/FileStatus/type").asText()) {
        case "DIRECTORY" -> Entry.FOLDER;
        case "FILE", "SYMLINK" -> Entry.FILE;
        default -> throw client().notWebHdfs(200);
      };
    } catch (WebHdfsClient.Refusal refusal) {
      if (refusal.is("FileNotFoundException")) {
        return Entry.NONE;
      }
      throw refusal.fault();
    }
  }

  @Override
  public void makeFolders(String path, FileSettings settings) throws IOException {
    change("PUT", path, creation("MKDIRS", settings), null);
    setOwner(path, settings);
  }

  @Override
  public void create(String path, Content content, FileSettings settings, boolean replace)
      throws IOException {
    Map<String, String> create = creation("CREATE", settings);
    create.put("overwrite", Boolean.toString(replace));
    create.put("createflag", replace ? "create,overwrite,sync_block" : "create,sync_block");
    layout.blockSize().ifPresent(size -> create.put("blocksize", size.toString()));
    layout.replication().ifPresent(copies -> create.put("replication", copies.toString()));
    change("PUT", path, create, content);
    setOwner(path, settings);
  }

  private void setOwner(String path, FileSettings settings) throws IOException {
    if (settings.changesOwnership()) {
      Map<String, String> change = operation("SETOWNER");
      settings.owner().ifPresent(owner -> change.put("owner", owner));
      settings.group().ifPresent(group -> change.put("group", group));
      change("PUT", path, change, null);
    }
  }

  @Override
  public void append(String path, Content content) throws IOException {
    change("POST", path, operation("APPEND"), content);
  }

  @Override
  public boolean rename(String from, String to, boolean replace) throws IOException {
    Map<String, String> rename = operation("RENAME");
    rename.put("destination", normal(to));
    // With either option a failure has a reason, and a file is never moved into a folder.
    rename.put("renameoptions", replace ? "OVERWRITE" : "NONE");
    try {
      client().call("PUT", normal(from), rename);
      return true;
    } catch (WebHdfsClient.Refusal refusal) {
      if (refusal.is("FileAlreadyExistsException")) {
        return false;
      }
      throw refusal.fault();
    }
  }

  @Override
  public void delete(String path) throws IOException {
    change("DELETE", path, operation("DELETE"), null);
  }

  private void change(
      String method, String path, Map<String, String> parameters, @Nullable Content content)
      throws IOException {
    try {
      if (content == null) {
        client().call(method, normal(path), parameters);
      } else {
        client().upload(method, normal(path), parameters, content);
      }
    } catch (WebHdfsClient.Refusal refusal) {
      throw refusal.fault();
    }
  }

  private static Map<String, String> operation(String name) {
    return new LinkedHashMap<>(Map.of("op", name));
  }

  private static Map<String, String> creation(String name, FileSettings settings) {
    Map<String, String> parameters = operation(name);
    settings.mode().ifPresent(mode -> parameters.put("permission", Integer.toOctalString(mode)));
    return parameters;
  }

  @Override
  public synchronized void close() throws IOException {
    if (client != null) {
      client.close();
    }
  }
}
