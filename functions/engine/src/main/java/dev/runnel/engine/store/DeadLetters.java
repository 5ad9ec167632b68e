package dev.runnel.engine.store;

import dev.runnel.api.BatchProcessor;
import dev.runnel.api.FlowFile;
import dev.runnel.api.UnavailableException;
import dev.runnel.engine.Causes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Stores failed FlowFiles, one to a file: a line of JSON with the attributes, then the content as
 * it was.
 */
public final class DeadLetters implements BatchProcessor {
  private static final int VERSION = 1;

  private final String flow;
  private final Path path;
  private final DurableFolder folder;

  public DeadLetters(String flow, Path stateFolder) {
    this.flow = flow;
    this.path = stateFolder.resolve("dead-letters");
    this.folder = new DurableFolder(path);
  }

  public Path path() {
    return path;
  }

  @Override
  public int batchSize() {
    return 100;
  }

  @Override
  public void process(List<? extends Item> batch) throws UnavailableException {
    try {
      for (Item item : batch) {
        store(item.flowFile());
      }
      folder.sync();
    } catch (IOException e) {
      throw new UnavailableException(
          "cannot store a dead letter in " + path + ": " + Causes.describe(e), e);
    }
  }

  private void store(FlowFile letter) throws IOException {
    Instant now = Instant.now();
    String time =
        DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSSSSS", Locale.ROOT)
            .format(now.atOffset(ZoneOffset.UTC));
    Header header =
        new Header(
            VERSION,
            Map.of("flow", flow, "time", now.toString()),
            "attributes",
            letter.attributes().toMap());
    folder.write(
        time + "-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt()) + ".letter",
        out -> {
          header.writeTo(out);
          letter.content().writeTo(out);
        });
  }
}
