package dev.runnel.processors.file;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Relationship;
import dev.runnel.api.Source;
import dev.runnel.api.content.Content;
import dev.runnel.api.record.RecordContent;
import dev.runnel.api.record.RecordWriter;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.Host;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Announces new and changed files. Its state has one key for each version that it has listed. */
public final class ListFile implements Source {
  static final Relationship SUCCESS =
      Relationship.of("success", "An empty FlowFile for each file, or one with a record for each.");

  static final Property<Boolean> TRACKING =
      Property.choice(
              "Listing Strategy",
              option("Tracking Timestamps", true, "timestamps"),
              option("Tracking Entities", true, "entities"),
              option("No Tracking", false, "none"))
          .alsoNamed("listing-strategy")
          .describedAs("Both kinds of tracking list each version of a file once, whatever its age.")
          .withDefault("Tracking Timestamps");
  static final Property<Optional<RecordWriter>> WRITER =
      Property.service("Record Writer", RecordWriter.class)
          .alsoNamed("record-writer")
          .describedAs("Writes each listing as records in one FlowFile.")
          .optional();
  static final Property<Boolean> DETAILS =
      Property.flag("Include File Attributes")
          .describedAs("Whether to add the owner, permissions and times of creation and access.")
          .withDefault("true");
  static final Property<Boolean> INITIAL_TARGET =
      Property.choice(
              "Entity Tracking Initial Listing Target", option("All Available", true, "all"))
          .alsoNamed("et-initial-listing-target")
          .describedAs("The first listing has every file; Maximum File Age leaves out old ones.")
          .withDefault("All Available");

  public static final ProcessorSpec SPEC =
      Listing.spec("ListFile")
          .summary("Announces each new or changed file in a folder, for FetchFile to read.")
          .properties(TRACKING, WRITER, DETAILS, INITIAL_TARGET)
          .properties(
              Property.withoutEffect("Input Directory Location"),
              Property.withoutEffect(
                  "Target System Timestamp Precision", "target-system-timestamp-precision"),
              Property.withoutEffect("Entity Tracking State Cache", "et-state-cache"),
              Property.withoutEffect("Entity Tracking Time Window", "et-time-window"),
              Property.withoutEffect("Entity Tracking Node Identifier", "et-node-identifier"),
              Property.withoutEffect("Track Performance", "track-performance"),
              Property.withoutEffect("Maximum Number of Files to Track", "max-performance-metrics"),
              Property.withoutEffect("Max Disk Operation Time", "max-operation-time"),
              Property.withoutEffect("Max Directory Listing Time", "max-listing-time"))
          .relationships(SUCCESS)
          .writes("file.size", "Its size in bytes.")
          .example("Input Directory: inbox\nFile Filter: .*\\.csv")
          .buildSource(ListFile::new);

  private static final String LISTED = "listed ";
  private static final Schema RECORD =
      Schema.of(
          List.of(
              Field.required("filename", DataType.Scalar.STRING),
              Field.required("path", DataType.Scalar.STRING),
              Field.required("directory", DataType.Scalar.BOOLEAN),
              Field.required("size", DataType.Scalar.LONG),
              Field.required("lastModified", DataType.Scalar.TIMESTAMP),
              Field.optional("permissions", DataType.Scalar.STRING),
              Field.optional("owner", DataType.Scalar.STRING),
              Field.optional("group", DataType.Scalar.STRING)));

  private final Host host;
  private final Listing listing;
  private final boolean tracking;
  private final boolean withDetails;
  private final Optional<RecordWriter> writer;

  private ListFile(Config config) {
    host = config.host();
    listing = new Listing(config, new Notices(host.log()));
    tracking = config.get(TRACKING);
    withDetails = config.get(DETAILS);
    writer = config.get(WRITER);
  }

  @Override
  public boolean poll(Intake intake) throws IOException {
    StateFormat.check(host.state());
    Set<String> outdated = new HashSet<>(host.state().snapshot().keySet());
    outdated.removeIf(key -> !key.startsWith(LISTED));
    List<FileVersion> unlisted = new ArrayList<>();
    for (FileVersion file : listing.matching()) {
      if (!tracking || !outdated.remove(key(file))) {
        unlisted.add(file);
      }
    }
    if (!outdated.isEmpty()) {
      intake.admit(output -> outdated.forEach(key -> output.remember(key, null)));
    }
    List<FileVersion> files = listing.finished(unlisted);
    if (writer.isEmpty()) {
      for (FileVersion file : files) {
        intake.admit(output -> send(announcement(file), List.of(file), output));
      }
    } else if (!files.isEmpty()) {
      intake.admit(output -> send(records(files, writer.get()), files, output));
    }
    return false;
  }

  private static String key(FileVersion file) {
    return LISTED + file.key() + " " + file.size() + " " + file.modified() + " " + file.path();
  }

  private void send(FlowFile flowFile, List<FileVersion> files, Output output) throws IOException {
    if (tracking) {
      StateFormat.stamp(output);
      files.forEach(file -> output.remember(key(file), ""));
    }
    output.send(SUCCESS, flowFile);
  }

  private FlowFile announcement(FileVersion file) throws IOException {
    Map<String, String> attributes = listing.location(file, "./");
    attributes.put("file.size", Long.toString(file.size()));
    attributes.putAll(details(file));
    return FlowFile.of(Content.empty(), attributes);
  }

  private Map<String, String> details(FileVersion file) throws IOException {
    return withDetails ? listing.details(file) : Map.of();
  }

  private FlowFile records(List<FileVersion> files, RecordWriter format) throws IOException {
    return RecordContent.replace(
        FlowFile.of(Content.empty()), () -> RecordStream.of(RECORD, rows(files)), format);
  }

  private List<@Nullable Object[]> rows(List<FileVersion> files) throws IOException {
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (FileVersion file : files) {
      Map<String, String> details = details(file);
      rows.add(
          new @Nullable Object[] {
            file.name(),
            file.folder().toString(),
            false,
            file.size(),
            Instant.ofEpochMilli(file.modified().toEpochMilli()),
            details.get("file.permissions"),
            details.get("file.owner"),
            details.get("file.group")
          });
    }
    return rows;
  }
}
