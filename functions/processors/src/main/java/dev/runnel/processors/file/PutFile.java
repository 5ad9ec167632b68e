package dev.runnel.processors.file;

import static dev.runnel.api.spec.Option.option;
import static dev.runnel.records.BadDataException.quote;

import dev.runnel.api.BatchProcessor;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Relationship;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import dev.runnel.processors.file.Delivery.Conflict;
import dev.runnel.processors.file.storage.FileSettings;
import dev.runnel.processors.file.storage.LocalStorage;
import dev.runnel.processors.file.storage.Storage;
import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes content to a local file. */
public final class PutFile implements BatchProcessor {
  private static final int BATCH_SIZE = 100;

  static final Relationship SUCCESS =
      Relationship.of("success", "The file is on disk, or was there already and was ignored.");

  private static final Property<PathTemplate> DIRECTORY =
      PathTemplate.property("Directory")
          .describedAs("The folder. The filename attribute names the file.");
  private static final Property<Conflict> CONFLICT =
      Property.choice(
              "Conflict Resolution Strategy",
              option("replace", Conflict.REPLACE),
              option("ignore", Conflict.IGNORE),
              option("fail", Conflict.FAIL))
          .describedAs("What to do if the name is taken.")
          .withDefault("fail");
  private static final Property<Boolean> CREATE_FOLDERS =
      Property.flag("Create Missing Directories")
          .describedAs("Whether to make the folder. If not, a missing one is a failure.")
          .withDefault("true");
  private static final Property<Optional<Integer>> MOST_FILES =
      Property.integer("Maximum File Count", 1)
          .describedAs("Fails the FlowFile if the folder holds this many files already.")
          .optional();
  private static final Property<Optional<Expression>> MODIFIED =
      checked("Last Modified Time", PutFile::time)
          .describedAs("The time to give the file, as 2024-01-31T08:00:00+0800.");
  private static final Property<Optional<Expression>> PERMISSIONS =
      checked("Permissions", PutFile::mode).describedAs("As rw-r--r-- or 644.");
  private static final Property<Optional<Expression>> OWNER =
      Property.expression("Owner").describedAs("The user to give the file to.").optional();
  private static final Property<Optional<Expression>> GROUP =
      Property.expression("Group").describedAs("The group to give the file to.").optional();

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("PutFile")
          .summary("Writes the content to a file, which appears whole and is synced to disk.")
          .properties(DIRECTORY, CONFLICT, CREATE_FOLDERS, MOST_FILES)
          .properties(MODIFIED, PERMISSIONS, OWNER, GROUP)
          .relationships(SUCCESS)
          .traits(ProcessorSpec.Trait.EXTERNAL, ProcessorSpec.Trait.KEEPS_CONTENT)
          .example("Directory: archive/${now():format('yyyy-MM-dd')}")
          .buildBatching(PutFile::new);

  private final Conflict conflict;
  private final PathTemplate directory;
  private final boolean createFolders;
  private final Optional<Integer> mostFiles;
  private final Optional<Expression> modified;
  private final Optional<Expression> permissions;
  private final Optional<Expression> owner;
  private final Optional<Expression> group;

  private PutFile(Config config) {
    conflict = config.get(CONFLICT);
    directory = config.get(DIRECTORY);
    createFolders = config.get(CREATE_FOLDERS);
    mostFiles = config.get(MOST_FILES);
    modified = config.get(MODIFIED);
    permissions = config.get(PERMISSIONS);
    owner = config.get(OWNER);
    group = config.get(GROUP);
  }

  /** An optional expression that is parsed at load if it is constant. */
  private static Property<Optional<Expression>> checked(String name, Consumer<String> parser) {
    return Property.expression(name)
        .map(
            expression -> {
              expression.constant().ifPresent(parser);
              return expression;
            })
        .optional();
  }

  @Override
  public int batchSize() {
    return BATCH_SIZE;
  }

  /** One sync of a folder serves all the files of the batch in it. */
  @Override
  public void process(List<? extends Item> batch) throws IOException {
    LocalStorage storage = LocalStorage.syncingFoldersLater();
    List<Item> stored = new ArrayList<>();
    IOException refusal = null;
    for (Item item : batch) {
      try {
        put(item.flowFile(), storage);
        stored.add(item);
      } catch (BadDataException fault) {
        item.fail(fault);
      } catch (IOException e) {
        refusal = e;
      }
    }
    storage.syncFolders();
    for (Item item : stored) {
      item.send(SUCCESS, item.flowFile());
    }
    if (refusal != null) {
      throw refusal;
    }
  }

  private void put(FlowFile input, Storage storage) throws IOException {
    String folder = directory.evaluate(input.attributes());
    String name = Delivery.nameOf(input, "");
    FileSettings settings =
        new FileSettings(
            valueOf(permissions, input).map(PutFile::mode),
            valueOf(owner, input),
            valueOf(group, input),
            valueOf(modified, input).map(PutFile::time));
    if (storage.find(folder) != Storage.Entry.FOLDER) {
      if (!createFolders) {
        throw new BadDataException(
            "no-such-folder",
            folder + " is not a folder; make it, or set Create Missing Directories");
      }
      storage.makeFolders(folder, settings.forFolder());
    }
    if (mostFiles.isPresent()) {
      requireRoom(folder, mostFiles.get());
    }
    new Delivery(storage, conflict, true).put(folder, name, input, settings);
  }

  static Optional<String> valueOf(Optional<Expression> expression, FlowFile input) {
    return expression
        .map(present -> present.evaluate(input.attributes()).strip())
        .filter(value -> !value.isEmpty());
  }

  private static void requireRoom(String folder, int most) throws IOException {
    try (Stream<Path> entries = Files.list(LocalStorage.path(folder))) {
      if (entries.limit(most).count() == most) {
        throw new BadDataException(
            "folder-full",
            folder + " holds " + most + " files already; remove some, or raise Maximum File Count");
      }
    }
  }

  private static int mode(String text) {
    if (text.matches("0?[0-7]{3}")) {
      return Integer.parseInt(text, 8);
    }
    if (text.matches("([r-][w-][x-]){3}")) {
      return Integer.parseInt(text.replaceAll("[rwx]", "1").replace('-', '0'), 2);
    }
    throw new BadDataException(
        "bad-permissions", quote(text) + " is not a set of permissions; write rw-r--r-- or 644");
  }

  private static Instant time(String text) {
    try {
      return DateTimeFormatter.ofPattern(Listing.TIME_FORMAT, Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT)
          .parse(text, Instant::from);
    } catch (DateTimeParseException e) {
      throw new BadDataException(
          "bad-time", quote(text) + " is not a time; write it as 2024-01-31T08:00:00+0800", e);
    }
  }
}
