package dev.runnel.processors.file;

import static dev.runnel.api.spec.Option.option;
import static dev.runnel.records.BadDataException.quote;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.DataSize;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import dev.runnel.processors.file.Delivery.Conflict;
import dev.runnel.processors.file.storage.BlockLayout;
import dev.runnel.processors.file.storage.FileSettings;
import dev.runnel.processors.file.storage.HadoopClient;
import dev.runnel.processors.file.storage.LocalStorage;
import dev.runnel.processors.file.storage.Storage;
import dev.runnel.processors.file.storage.WebHdfsStorage;
import dev.runnel.records.expression.Expression;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;

/** Writes content to HDFS, or to a local folder that stands in for it. */
public final class PutHdfs implements Processor, Closeable {
  private enum Compression {
    NONE(""),
    DEFLATE(".deflate"),
    GZIP(".gz");

    private final String extension;

    Compression(String extension) {
      this.extension = extension;
    }
  }

  static final Relationship SUCCESS =
      Relationship.of("success", "The file is stored, or was there already and was ignored.");

  private static final Property<HdfsDirectory> DIRECTORY =
      Property.compiled(
              "Directory", "address or path, with Expression Language", HdfsDirectory::parse)
          .describedAs(
              "The folder: webhdfs://[user@]host:port/path, swebhdfs://..., hdfs://..., or a path."
                  + " A path is local unless Hadoop's configuration is given.");
  private static final Property<Optional<String>> RESOURCES =
      Property.text("Hadoop Configuration Resources")
          .withEnvironment()
          .describedAs("Files such as core-site.xml, separated by commas. Needs the JVM.")
          .optional();
  private static final Property<Conflict> CONFLICT =
      Property.choice(
              "Conflict Resolution Strategy",
              option("replace", Conflict.REPLACE),
              option("ignore", Conflict.IGNORE),
              option("fail", Conflict.FAIL),
              option("append", Conflict.APPEND))
          .describedAs("What to do if the name is taken.")
          .withDefault("fail");
  private static final Property<Boolean> APPEND_MODE =
      Property.choice("Append Mode", option("DEFAULT", true))
          .describedAs("Bytes are appended as they are, so Avro cannot be.")
          .withDefault("DEFAULT");
  private static final Property<Boolean> VIA_DRAFT =
      Property.choice(
              "Writing Strategy",
              option("Write and rename", true, "writeAndRename"),
              option("Simple write", false, "simpleWrite"))
          .alsoNamed("writing-strategy")
          .describedAs("With Simple write, readers may see part of a file.")
          .withDefault("Write and rename");
  private static final Property<Compression> COMPRESSION =
      Property.choice(
              "Compression codec",
              option("NONE", Compression.NONE),
              option("DEFAULT", Compression.DEFLATE),
              option("GZIP", Compression.GZIP))
          .describedAs("Compresses the file, and adds .deflate or .gz to its name.")
          .withDefault("NONE");
  private static final Property<Optional<Long>> BLOCK_SIZE =
      Property.size("Block Size")
          .map(DataSize::bytes)
          .describedAs("Overrides the cluster's block size.")
          .optional();
  private static final Property<Optional<Integer>> REPLICATION =
      Property.integer("Replication", 1)
          .describedAs("Overrides the cluster's number of copies.")
          .optional();
  private static final Property<Optional<Integer>> UMASK =
      Property.of("Permissions umask", "octal number", PutHdfs::umask)
          .describedAs("The permissions to withhold from new files, such as 027.")
          .optional();
  private static final Property<Optional<Expression>> OWNER =
      Property.expression("Remote Owner").describedAs("The user to give the file to.").optional();
  private static final Property<Optional<Expression>> GROUP =
      Property.expression("Remote Group").describedAs("The group to give the file to.").optional();

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("PutHDFS")
          .summary("Writes the content to a file in HDFS, or in a local folder.")
          .properties(DIRECTORY, RESOURCES, CONFLICT, APPEND_MODE, VIA_DRAFT, COMPRESSION)
          .properties(BLOCK_SIZE, REPLICATION, UMASK, OWNER, GROUP)
          .properties(
              Property.withoutEffect("IO Buffer Size"),
              Property.withoutEffect("Ignore Locality"),
              Property.withoutEffect("Kerberos Relogin Period"))
          .relationships(SUCCESS)
          .traits(ProcessorSpec.Trait.EXTERNAL, ProcessorSpec.Trait.KEEPS_CONTENT)
          .writes("filename", "The name of the file that was written.")
          .writes("absolute.hdfs.path", "Its folder.")
          .writes("hadoop.file.url", "Its full address.")
          .writes("target.dir.created", "Whether the folder had to be made.")
          .example("Directory: webhdfs://namenode:9870/warehouse/personinfo")
          .build(PutHdfs::new);

  private final Storage storage;
  private final Delivery delivery;
  private final PathTemplate directory;
  private final Compression compression;
  private final Optional<Integer> mode;
  private final Optional<Expression> owner;
  private final Optional<Expression> group;

  private PutHdfs(Config config) {
    directory = config.get(DIRECTORY).path();
    storage = storageFor(config);
    delivery = new Delivery(storage, config.get(CONFLICT), config.get(VIA_DRAFT));
    compression = config.get(COMPRESSION);
    mode = config.get(UMASK).map(umask -> 0666 & ~umask);
    owner = config.get(OWNER);
    group = config.get(GROUP);
  }

  private static int umask(String text) {
    if (!text.matches("0?[0-7]{1,3}")) {
      throw new IllegalArgumentException(quote(text) + " is not a umask; write one such as 022");
    }
    return Integer.parseInt(text, 8);
  }

  private static Storage storageFor(Config config) {
    HdfsDirectory directory = config.get(DIRECTORY);
    BlockLayout layout = new BlockLayout(config.get(BLOCK_SIZE), config.get(REPLICATION));
    List<Path> resources =
        Stream.of(config.get(RESOURCES).orElse("").split(",", -1))
            .filter(name -> !name.isBlank())
            .map(name -> Path.of(name.strip()))
            .toList();
    if (!resources.isEmpty()) {
      return hadoop(RESOURCES, "Hadoop's configuration files")
          .storage(directory.address(), resources, layout);
    }
    if (directory.scheme().equals("file")) {
      return new LocalStorage();
    }
    URI address = directory.address().orElseThrow();
    if (address.getHost() == null) {
      throw new ConfigException(
          DIRECTORY, "the address names no host; add one, or set \"" + RESOURCES.name() + "\"");
    }
    return switch (directory.scheme()) {
      case "webhdfs", "swebhdfs" -> new WebHdfsStorage(address, layout);
      case "hdfs" -> hadoop(DIRECTORY, "hdfs://").storage(directory.address(), resources, layout);
      default ->
          throw new ConfigException(
              DIRECTORY,
              directory.scheme() + ": is not HDFS; use webhdfs://, swebhdfs://, hdfs:// or a path");
    };
  }

  private static HadoopClient hadoop(Property<?> property, String feature) {
    return ServiceLoader.load(HadoopClient.class)
        .findFirst()
        .orElseThrow(
            () ->
                new ConfigException(
                    property,
                    "PutHDFS needs Hadoop's client for "
                        + feature
                        + ", and the native executable has none; run the flow with bin/runnel, or"
                        + " use a webhdfs:// Directory alone"));
  }

  @Override
  public void process(FlowFile input, Output output) throws IOException {
    String name = Delivery.nameOf(input, compression.extension);
    String folder = directory.evaluate(input.attributes());
    FileSettings settings =
        new FileSettings(
            mode, PutFile.valueOf(owner, input), PutFile.valueOf(group, input), Optional.empty());
    URI address = storage.address(Delivery.join(folder, name));
    boolean newFolder = storage.find(folder) != Storage.Entry.FOLDER;
    if (newFolder) {
      storage.makeFolders(folder, settings.forFolder());
    }
    delivery.put(folder, name, input.withContent(compressed(input.content())), settings);
    String path = address.getPath();
    output.send(
        SUCCESS,
        input.withAttributes(
            input.attributes().toBuilder()
                .put(Attributes.FILENAME, name)
                .put("absolute.hdfs.path", path.substring(0, Math.max(1, path.lastIndexOf('/'))))
                .put("hadoop.file.url", address.toString())
                .put("target.dir.created", Boolean.toString(newFolder))
                .build()));
  }

  private Content compressed(Content content) throws IOException {
    if (compression == Compression.NONE) {
      return content;
    }
    return Content.write(
        out -> {
          OutputStream open = new UnclosedStream(out);
          try (OutputStream packed =
              compression == Compression.GZIP
                  ? new GZIPOutputStream(open)
                  : new DeflaterOutputStream(open)) {
            content.writeTo(packed);
          }
        });
  }

  @Override
  public void close() throws IOException {
    storage.close();
  }

  /** A compressor must be closed to free its memory, but the content under it must stay open. */
  private static final class UnclosedStream extends OutputStream {
    private final OutputStream out;

    UnclosedStream(OutputStream out) {
      this.out = out;
    }

    @Override
    public void write(int value) throws IOException {
      out.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
    }
  }
}
