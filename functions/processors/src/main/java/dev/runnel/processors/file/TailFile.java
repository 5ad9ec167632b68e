package dev.runnel.processors.file;

import static dev.runnel.api.spec.Option.option;
import static dev.runnel.records.BadDataException.quote;

import dev.runnel.api.Relationship;
import dev.runnel.api.Source;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.DataSize;
import dev.runnel.api.spec.Host;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import dev.runnel.processors.file.TailPoll.Start;
import dev.runnel.records.BadDataException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Sends the lines that are added to log files, and follows the files through rotation. */
public final class TailFile implements Source {
  static final Relationship SUCCESS =
      Relationship.of("success", "Whole lines, up to about 4 MB in each FlowFile.");

  private static final Property<Boolean> MULTIPLE =
      Property.choice("Tailing mode", option("Single file", false), option("Multiple files", true))
          .alsoNamed("tail-mode")
          .describedAs("Whether to follow one path, or all that match under Base directory.")
          .withDefault("Single file");
  private static final Property<String> FILES =
      Property.text("File(s) to Tail")
          .alsoNamed("File to Tail", "Files to Tail")
          .withEnvironment()
          .describedAs("A path; for Multiple files, a regex for the path from Base directory.");
  private static final Property<Optional<RollingPattern>> ROLLING =
      Property.of("Rolling Filename Pattern", "name with * and ?", RollingPattern::parse)
          .describedAs(
              "The names of rotated files; ${filename} is the log's name without its extension."
                  + " By default, the log's name followed by a number or date.")
          .optional();
  private static final Property<Duration> GRACE =
      Property.period("Post-Rollover Tail Period")
          .describedAs("How long after its last change a rolled file's unended last line is sent.")
          .withDefault("0 sec");
  private static final Property<Optional<Path>> BASE =
      Folder.pathProperty("Base directory")
          .alsoNamed("tail-base-directory")
          .describedAs("Where Multiple files looks.")
          .optional();
  private static final Property<Start> START =
      Property.choice(
              "Initial Start Position",
              option("Beginning of Time", Start.ROLLED_FILES),
              option("Beginning of File", Start.LIVE_FILE),
              option("Current Time", Start.END))
          .describedAs("Where the first poll starts. Beginning of Time includes rolled files.")
          .withDefault("Beginning of File");
  private static final Property<Boolean> RECURSIVE =
      Property.flag("Recursive lookup")
          .alsoNamed("tailfile-recursive-lookup")
          .describedAs("Whether Multiple files looks in subfolders too.")
          .withDefault("false");
  private static final Property<Duration> LOOKUP =
      Property.period("Lookup frequency")
          .alsoNamed("tailfile-lookup-frequency")
          .describedAs("How often Multiple files looks for new logs.")
          .withDefault("10 minutes");
  private static final Property<Duration> MAXIMUM_AGE =
      Property.period("Maximum age")
          .alsoNamed("tailfile-maximum-age")
          .describedAs("Multiple files does not start on a log last changed longer ago than this.")
          .withDefault("24 hours");
  private static final Property<Boolean> STOP_AT_NUL =
      Property.flag("Reread when NUL encountered")
          .alsoNamed("reread-on-nul")
          .describedAs("Whether to wait at a NUL, which NFS shows for data yet to arrive.")
          .withDefault("false");
  private static final Property<Optional<Pattern>> MESSAGE_START =
      Property.regex("Line Start Pattern")
          .describedAs("What starts a message of several lines. Each waits for the next to start.")
          .optional();
  private static final Property<DataSize> LONGEST_MESSAGE =
      Property.size("Max Buffer Size")
          .describedAs("The most of a message that Line Start Pattern holds back, up to 16 MB.")
          .withDefault("64 KB");

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("TailFile")
          .summary("Sends the lines added to log files, and follows them through rotation.")
          .properties(MULTIPLE, FILES, ROLLING, GRACE, BASE, START, RECURSIVE, LOOKUP, MAXIMUM_AGE)
          .properties(STOP_AT_NUL, MESSAGE_START, LONGEST_MESSAGE)
          .properties(
              Property.withoutEffect("State Location", "File Location"),
              Property.withoutEffect("Pre-Allocated Buffer Size", "pre-allocated-buffer-size"))
          .relationships(SUCCESS)
          .traits(ProcessorSpec.Trait.STATEFUL, ProcessorSpec.Trait.EXTERNAL)
          .every(Duration.ofSeconds(1))
          .writes("filename", "The log's name with the range of bytes and a tag that is its own.")
          .writes("tailfile.original.path", "The log's full path.")
          .writes("mime.type", "text/plain")
          .example("File(s) to Tail: /var/log/app.log\nRolling Filename Pattern: app.*.log")
          .buildSource(TailFile::new);

  /** Finds the paths to follow. */
  @FunctionalInterface
  private interface Lookup {
    List<Path> logs() throws IOException;
  }

  private final Host host;
  private final Notices notices;
  private final RollingPattern rolling;
  private final TailPoll.Rules rules;
  private final Lookup lookup;
  private final Interval lookupInterval;
  private List<Path> logs = List.of();

  private TailFile(Config config) {
    host = config.host();
    notices = new Notices(host.log());
    rolling = config.get(ROLLING).orElse(RollingPattern.USUAL);
    boolean multiple = config.get(MULTIPLE);
    lookup = multiple ? matchingFiles(config) : singleFile(config);
    lookupInterval = new Interval(config.get(LOOKUP), config.clock());
    long longestMessage = config.get(LONGEST_MESSAGE).bytes();
    if (longestMessage > 16 << 20) {
      throw new ConfigException(LONGEST_MESSAGE, "that is too much to hold; use 16 MB or less");
    }
    rules =
        new TailPoll.Rules(
            String.join(
                    " ",
                    config.get(BASE).map(Path::toString).orElse(""),
                    config.get(FILES),
                    rolling.text())
                .strip(),
            config.get(START),
            new LineCutter(
                config.get(MESSAGE_START), (int) longestMessage, config.get(STOP_AT_NUL)),
            multiple ? Optional.of(config.get(MAXIMUM_AGE)) : Optional.empty(),
            config.get(GRACE),
            config.clock(),
            new Writers(config.clock(), notices));
  }

  private Lookup singleFile(Config config) {
    Path log = parseFiles(config, Folder::path).toAbsolutePath().normalize();
    return () -> {
      if (Files.isDirectory(log)) {
        throw new BadDataException(
            "not-a-file", log + " is a folder; name a file, or set Tailing mode to Multiple files");
      }
      if (!Files.exists(log)) {
        notices.warn(log + " does not exist; it will be read once it does");
      }
      return List.of(log);
    };
  }

  private Lookup matchingFiles(Config config) {
    Path base =
        config
            .get(BASE)
            .orElseThrow(
                () ->
                    new ConfigException(
                        MULTIPLE, "Multiple files needs a folder; set \"Base directory\""));
    Pattern pattern = parseFiles(config, Pattern::compile);
    Folder folder = new Folder(base, BASE.name(), config.get(RECURSIVE), notices);
    return () ->
        folder.files().stream()
            .filter(file -> !RollingPattern.isCompressed(file))
            .map(FileVersion::path)
            .filter(path -> pattern.matcher(folder.relative(path)).matches())
            .filter(this::isReadable)
            .toList();
  }

  private boolean isReadable(Path log) {
    boolean readable = Files.isReadable(log);
    if (!readable) {
      notices.warn(Folder.unreadable(log));
    }
    return readable;
  }

  private static <T> T parseFiles(Config config, Function<String, T> parser) {
    try {
      return parser.apply(config.get(FILES));
    } catch (IllegalArgumentException _) {
      throw new ConfigException(
          FILES,
          quote(config.get(FILES))
              + " does not suit the Tailing mode; Single file takes a path, and Multiple files a"
              + " regular expression such as .*\\.log");
    }
  }

  @Override
  public boolean poll(Intake intake) throws IOException {
    StateFormat.check(host.state());
    if (lookupInterval.isDue()) {
      logs = lookup.logs();
      lookupInterval.restart();
    }
    try {
      TailPoll poll = new TailPoll(rules, host.state(), intake);
      poll.run(survey(poll.cursorsOf(logs)));
      return false;
    } catch (LogFile.RotatedException _) {
      return true;
    }
  }

  private Survey survey(List<Cursor> cursors) throws IOException {
    Survey survey = new Survey(logs, rolling, cursors, notices);
    // A listing can miss a file that is being renamed or copied, so two must agree on a loss.
    if (!survey.lost().isEmpty()
        && !survey.lost().equals(new Survey(logs, rolling, cursors, notices).lost())) {
      throw new LogFile.RotatedException();
    }
    for (Cursor cursor : survey.lost()) {
      if (cursor.isLive() && cursor.position() > 0) {
        host.log()
            .warn(
                cursor.log()
                    + " was truncated, replaced or removed, with no uncompressed copy beside it;"
                    + " anything after byte "
                    + cursor.position()
                    + " of the old file was not read");
      }
    }
    return survey;
  }
}
