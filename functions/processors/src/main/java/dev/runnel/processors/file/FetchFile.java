package dev.runnel.processors.file;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.RetryException;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import dev.runnel.processors.file.storage.LocalStorage;
import dev.runnel.records.BadDataException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.UUID;

/** Replaces a FlowFile's content with a file's. */
public final class FetchFile implements Processor {
  private enum Completion {
    NONE,
    MOVE,
    DELETE
  }

  private enum MoveConflict {
    RENAME,
    REPLACE,
    KEEP_EXISTING,
    FAIL
  }

  static final Relationship SUCCESS = Relationship.of("success", "The file was read.");
  static final Relationship NOT_FOUND = Relationship.failure("not.found", "There is no such file.");
  static final Relationship DENIED =
      Relationship.failure("permission.denied", "The file may not be read, moved or deleted.");

  private static final Property<PathTemplate> FILE =
      PathTemplate.property("File to Fetch")
          .describedAs("The file to read.")
          .withDefault("${absolute.path}/${filename}");
  private static final Property<Completion> COMPLETION =
      Property.choice(
              "Completion Strategy",
              option("None", Completion.NONE),
              option("Move File", Completion.MOVE),
              option("Delete File", Completion.DELETE))
          .describedAs("What happens to the file once its data is safe, if it has not changed.")
          .withDefault("None");
  private static final Property<Optional<PathTemplate>> DESTINATION =
      PathTemplate.property("Move Destination Directory")
          .describedAs("Where Move File puts it. The folder is made if need be.")
          .optional();
  private static final Property<MoveConflict> CONFLICT =
      Property.choice(
              "Move Conflict Strategy",
              option("Rename", MoveConflict.RENAME),
              option("Replace File", MoveConflict.REPLACE),
              option("Keep Existing", MoveConflict.KEEP_EXISTING),
              option("Fail", MoveConflict.FAIL))
          .describedAs("What to do if the name is taken there. Keep Existing deletes the new file.")
          .withDefault("Rename");

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("FetchFile")
          .summary("Replaces the content with that of a file, such as one that ListFile found.")
          .properties(FILE, COMPLETION, DESTINATION, CONFLICT)
          .properties(
              Property.withoutEffect("Log level when file not found"),
              Property.withoutEffect("Log level when permission denied"))
          .relationships(SUCCESS, Relationship.FAILURE, NOT_FOUND, DENIED)
          .traits(ProcessorSpec.Trait.EXTERNAL)
          .example("Completion Strategy: Move File\nMove Destination Directory: done")
          .build(FetchFile::new);

  private final PathTemplate source;
  private final Completion completion;
  private final Optional<PathTemplate> destination;
  private final MoveConflict conflict;

  private FetchFile(Config config) {
    source = config.get(FILE);
    completion = config.get(COMPLETION);
    destination = config.get(DESTINATION);
    conflict = config.get(CONFLICT);
    if (completion == Completion.MOVE && destination.isEmpty()) {
      throw new ConfigException(
          COMPLETION, "Move File needs a folder; set \"Move Destination Directory\"");
    }
  }

  @Override
  public void process(FlowFile input, Output output) throws IOException {
    Path path = LocalStorage.path(source.evaluate(input.attributes()));
    Optional<FileVersion> file;
    Optional<Content> content;
    Output.Action afterwards;
    try {
      file = FileVersion.find(path);
      if (file.isEmpty()) {
        String problem = "there is no file at " + path + "; check File to Fetch";
        output.reject(NOT_FOUND, input, new BadDataException("file-not-found", problem));
        return;
      }
      content = file.get().read();
      afterwards = completionOf(file.get(), input);
    } catch (AccessDeniedException e) {
      String problem = "permission is denied for " + e.getFile() + "; grant it to this user";
      output.reject(DENIED, input, new BadDataException("permission-denied", problem));
      return;
    }
    if (content.isEmpty()) {
      throw new RetryException(path + " changed while it was being read", null);
    }
    output.whenAcknowledged(afterwards);
    output.send(SUCCESS, input.withContent(content.get()));
  }

  /** Finds now whatever would stop the completion, since by then the FlowFile cannot fail. */
  private Output.Action completionOf(FileVersion file, FlowFile input) throws IOException {
    if (completion == Completion.NONE) {
      return () -> {};
    }
    requireWritable(file.folder());
    if (completion == Completion.DELETE) {
      return file::deleteIfCurrent;
    }
    Path folder = LocalStorage.path(destination.orElseThrow().evaluate(input.attributes()));
    requireWritable(Files.createDirectories(folder));
    if (Files.isSameFile(folder, file.folder())) {
      return () -> {};
    }
    Path target = folder.resolve(file.path().getFileName());
    if (conflict == MoveConflict.FAIL && Files.exists(target)) {
      throw new BadDataException(
          "file-exists", target + " exists already; remove it, or change Move Conflict Strategy");
    }
    return () -> move(file, target);
  }

  private static void requireWritable(Path folder) throws AccessDeniedException {
    if (!Files.isWritable(folder)) {
      throw new AccessDeniedException(folder.toString());
    }
  }

  private synchronized void move(FileVersion file, Path target) throws IOException {
    if (!file.isCurrent()) {
      return;
    }
    if (!Files.exists(target)) {
      Files.move(file.path(), target);
      return;
    }
    switch (conflict) {
      case REPLACE -> Files.move(file.path(), target, StandardCopyOption.REPLACE_EXISTING);
      case KEEP_EXISTING -> Files.delete(file.path());
      case RENAME, FAIL -> {
        FileName name = FileName.of(file.name());
        Files.move(file.path(), target.resolveSibling(name.with("-" + UUID.randomUUID())));
      }
    }
  }
}
