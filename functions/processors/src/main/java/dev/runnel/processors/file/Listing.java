package dev.runnel.processors.file;

import dev.runnel.api.Attributes;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.DataSize;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What GetFile and ListFile share: which files they want, and how they describe them. */
final class Listing {
  static final String TIME_FORMAT = "uuuu-MM-dd'T'HH:mm:ssZ";

  private static final Property<Path> DIRECTORY =
      Folder.pathProperty("Input Directory").describedAs("The folder to watch.");
  private static final Property<Pattern> FILE_FILTER =
      Property.regex("File Filter")
          .describedAs("What the whole of a file's name must match.")
          .withDefault("[^\\.].*");
  private static final Property<Optional<Pattern>> PATH_FILTER =
      Property.regex("Path Filter")
          .describedAs("What the path from Input Directory to a file's folder must match.")
          .optional();
  private static final Property<Boolean> RECURSE =
      Property.flag("Recurse Subdirectories")
          .describedAs("Whether to look in subfolders too.")
          .withDefault("true");
  private static final Property<Boolean> IGNORE_HIDDEN =
      Property.flag("Ignore Hidden Files")
          .describedAs("Whether to pass over files whose names start with a dot.")
          .withDefault("true");
  private static final Property<Duration> MINIMUM_AGE =
      Property.period("Minimum File Age")
          .describedAs("How long a file must be unchanged. Set it if another machine writes it.")
          .withDefault("0 sec");
  private static final Property<Optional<Duration>> MAXIMUM_AGE =
      Property.period("Maximum File Age")
          .describedAs("Passes over files last changed longer ago than this.")
          .optional();
  private static final Property<DataSize> MINIMUM_SIZE =
      Property.size("Minimum File Size")
          .describedAs("Passes over smaller files.")
          .withDefault("0 B");
  private static final Property<Optional<DataSize>> MAXIMUM_SIZE =
      Property.size("Maximum File Size").describedAs("Passes over larger files.").optional();

  private final Folder folder;
  private final Writers writers;
  private final Clock clock;
  private final DateTimeFormatter times;
  private final Pattern fileFilter;
  private final Optional<Pattern> pathFilter;
  private final boolean ignoreHidden;
  private final Duration minimumAge;
  private final Optional<Duration> maximumAge;
  private final long minimumSize;
  private final long maximumSize;

  Listing(Config config, Notices notices) {
    clock = config.clock();
    folder = new Folder(config.get(DIRECTORY), DIRECTORY.name(), config.get(RECURSE), notices);
    writers = new Writers(clock, notices);
    times = DateTimeFormatter.ofPattern(TIME_FORMAT, Locale.ROOT).withZone(config.zone());
    fileFilter = config.get(FILE_FILTER);
    pathFilter = config.get(RECURSE) ? config.get(PATH_FILTER) : Optional.empty();
    ignoreHidden = config.get(IGNORE_HIDDEN);
    minimumAge = config.get(MINIMUM_AGE);
    maximumAge = config.get(MAXIMUM_AGE);
    minimumSize = config.get(MINIMUM_SIZE).bytes();
    maximumSize = config.get(MAXIMUM_SIZE).map(DataSize::bytes).orElse(Long.MAX_VALUE);
    if (maximumSize < minimumSize) {
      throw new ConfigException(MAXIMUM_SIZE, "no file can match; raise it to Minimum File Size");
    }
    if (maximumAge.filter(age -> age.compareTo(minimumAge) < 0).isPresent()) {
      throw new ConfigException(MAXIMUM_AGE, "no file can match; raise it above Minimum File Age");
    }
  }

  /** Starts a spec with the shared properties, attributes and schedule. */
  static ProcessorSpec.Builder spec(String name) {
    return ProcessorSpec.named(name)
        .properties(DIRECTORY, FILE_FILTER, PATH_FILTER, RECURSE, IGNORE_HIDDEN)
        .properties(MINIMUM_AGE, MAXIMUM_AGE, MINIMUM_SIZE, MAXIMUM_SIZE)
        .traits(ProcessorSpec.Trait.STATEFUL, ProcessorSpec.Trait.EXTERNAL)
        .every(Duration.ofSeconds(1))
        .writes("filename", "The file's name.")
        .writes("path", "Its folder, from Input Directory, ending in a slash.")
        .writes("absolute.path", "Its folder in full, ending in a slash.")
        .writes("file.lastModifiedTime", "When it was changed, as 2024-01-31T08:00:00+0800.")
        .writes("file.creationTime", "When it was made.")
        .writes("file.lastAccessTime", "When it was read.")
        .writes("file.owner", "Its owner.")
        .writes("file.group", "Its group.")
        .writes("file.permissions", "Its permissions, as rw-r--r--.");
  }

  /** The files that pass the filters, oldest first. */
  List<FileVersion> matching() throws IOException {
    return folder.files().stream().filter(this::isWanted).toList();
  }

  /** Those of the files that nothing is writing to. */
  List<FileVersion> finished(List<FileVersion> files) throws IOException {
    return writers.finished(files);
  }

  private boolean isWanted(FileVersion file) {
    Duration age = file.age(clock);
    return fileFilter.matcher(file.name()).matches()
        && !(ignoreHidden && file.name().startsWith("."))
        && pathFilter.map(filter -> filter.matcher(subfolder(file)).matches()).orElse(true)
        && file.size() >= minimumSize
        && file.size() <= maximumSize
        && (minimumAge.isZero() || age.compareTo(minimumAge) >= 0)
        && maximumAge.map(limit -> age.compareTo(limit) <= 0).orElse(true);
  }

  private String subfolder(FileVersion file) {
    return folder.relative(file.folder());
  }

  /** The attributes that locate a file; {@code top} is the path of one that is in no subfolder. */
  Map<String, String> location(FileVersion file, String top) {
    Map<String, String> attributes = new LinkedHashMap<>();
    String subfolder = subfolder(file);
    attributes.put(Attributes.FILENAME, file.name());
    attributes.put(Attributes.PATH, subfolder.isEmpty() ? top : subfolder + "/");
    attributes.put("absolute.path", file.folder() + "/");
    attributes.put("file.lastModifiedTime", times.format(file.modified()));
    return attributes;
  }

  /** The attributes that take another look at the file; none if it has gone. */
  Map<String, String> details(FileVersion file) throws IOException {
    Map<String, String> attributes = new LinkedHashMap<>();
    PosixFileAttributeView view =
        Files.getFileAttributeView(file.path(), PosixFileAttributeView.class);
    try {
      BasicFileAttributes found =
          view != null
              ? view.readAttributes()
              : Files.readAttributes(file.path(), BasicFileAttributes.class);
      attributes.put("file.creationTime", times.format(found.creationTime().toInstant()));
      attributes.put("file.lastAccessTime", times.format(found.lastAccessTime().toInstant()));
      if (found instanceof PosixFileAttributes posix) {
        attributes.put("file.owner", posix.owner().getName());
        attributes.put("file.group", posix.group().getName());
        attributes.put("file.permissions", PosixFilePermissions.toString(posix.permissions()));
      }
      return attributes;
    } catch (NoSuchFileException _) {
      return Map.of();
    }
  }
}
