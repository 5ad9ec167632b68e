package dev.runnel.processors.file;

import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Relationship;
import dev.runnel.api.Source;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.Host;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the files in a folder, and deletes each once its data is safe. */
public final class GetFile implements Source {
  static final Relationship SUCCESS = Relationship.of("success", "One FlowFile for each file.");

  static final Property<Boolean> KEEP =
      Property.flag("Keep Source File")
          .describedAs("Whether to leave the file, to be read again at each poll.")
          .withDefault("false");
  static final Property<Duration> INTERVAL =
      Property.period("Polling Interval")
          .describedAs("The least time between two looks at the folder.")
          .withDefault("0 sec");

  public static final ProcessorSpec SPEC =
      Listing.spec("GetFile")
          .summary("Reads the files in a folder, and deletes each once its data is safe.")
          .properties(KEEP, INTERVAL, Property.withoutEffect("Batch Size"))
          .relationships(SUCCESS)
          .example("Input Directory: inbox\nFile Filter: .*\\.csv")
          .buildSource(GetFile::new);

  private final Host host;
  private final Notices notices;
  private final Listing listing;
  private final FilesInFlight inFlight;
  private final Interval interval;
  private final boolean keep;

  private GetFile(Config config) {
    host = config.host();
    notices = new Notices(host.log());
    listing = new Listing(config, notices);
    inFlight = new FilesInFlight(host);
    interval = new Interval(config.get(INTERVAL), config.clock());
    keep = config.get(KEEP);
  }

  @Override
  public boolean poll(Intake intake) throws IOException {
    StateFormat.check(host.state());
    if (!interval.isDue()) {
      return false;
    }
    List<FileVersion> waiting =
        listing.matching().stream()
            .filter(file -> !inFlight.contains(file.path()) && isPermitted(file))
            .toList();
    for (FileVersion file : listing.finished(waiting)) {
      intake.admit(output -> take(file, output));
    }
    interval.restart();
    return false;
  }

  private boolean isPermitted(FileVersion file) {
    boolean readable = Files.isReadable(file.path());
    if (readable && (keep || Files.isWritable(file.folder()))) {
      return true;
    }
    if (Files.exists(file.path())) {
      notices.warn(
          readable
              ? file.path()
                  + " is passed over, as it cannot be deleted; allow that, or use ListFile"
              : Folder.unreadable(file.path()));
    }
    return false;
  }

  private void take(FileVersion file, Output output) throws IOException {
    Map<String, String> attributes = listing.location(file, "/");
    attributes.putAll(listing.details(file));
    Optional<Content> content = file.read();
    if (content.isPresent()) {
      inFlight.hold(file.path(), output, keep ? () -> {} : file::deleteIfCurrent);
      output.send(SUCCESS, FlowFile.of(content.get(), attributes));
    }
  }
}
