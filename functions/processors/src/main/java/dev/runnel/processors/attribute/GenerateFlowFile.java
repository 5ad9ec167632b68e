package dev.runnel.processors.attribute;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Relationship;
import dev.runnel.api.Source;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.DataSize;
import dev.runnel.api.spec.DynamicProperties;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import dev.runnel.processors.text.ContentTemplate;
import dev.runnel.records.expression.Expression;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;

/** Makes FlowFiles on a schedule, of given text or of random bytes. */
public final class GenerateFlowFile implements Source {
  private static final int BLOCK = 1 << 16;

  private enum Format {
    BINARY,
    TEXT
  }

  static final Relationship SUCCESS = Relationship.of("success", "The new FlowFiles.");

  static final Property<DataSize> SIZE =
      Property.size("File Size")
          .describedAs("How much random content each has, when there is no Custom Text.")
          .withEnvironment()
          .withDefault("0B");

  static final Property<Integer> BATCH_SIZE =
      Property.integer("Batch Size", 1).describedAs("How many each time.").withDefault("1");

  private static final Property<Format> FORMAT =
      Property.choice("Data Format", option("Binary", Format.BINARY), option("Text", Format.TEXT))
          .describedAs("Whether random content is any bytes, or printable ASCII.")
          .withDefault("Text");

  static final Property<Boolean> UNIQUE =
      Property.flag("Unique FlowFiles")
          .describedAs("Whether each has random content of its own.")
          .withDefault("false");

  static final Property<Optional<Expression>> TEXT =
      Property.expression("Custom Text")
          .alsoNamed("generate-ff-custom-text")
          .describedAs("The content, evaluated once for each batch.")
          .optional();

  static final Property<Charset> CHARSET =
      Property.charset("Character Set")
          .alsoNamed("character-set")
          .describedAs("The encoding of the Custom Text.")
          .withDefault("UTF-8");

  static final Property<Optional<String>> MIME_TYPE =
      Property.text("Mime Type").alsoNamed("mime-type").describedAs("Sets mime.type.").optional();

  static final DynamicProperties<Expression> ATTRIBUTES =
      DynamicProperties.like(
          Property.expression("attribute name")
              .describedAs("The attribute's value, evaluated once for each batch."));

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("GenerateFlowFile")
          .summary("Makes FlowFiles on a schedule, of given text or of random bytes.")
          .properties(SIZE, BATCH_SIZE, FORMAT, UNIQUE, TEXT, CHARSET, MIME_TYPE, ATTRIBUTES)
          .relationships(SUCCESS)
          .writes(Attributes.MIME_TYPE, "The Mime Type, if it is set.")
          .example("Custom Text: it is ${now():format('HH:mm')}")
          .buildSource(GenerateFlowFile::new);

  private final Optional<ContentTemplate> text;
  private final Map<String, Expression> attributes;
  private final Optional<String> mimeType;
  private final int batchSize;
  private final long size;
  private final Format format;
  private final boolean unique;
  private final SplittableRandom seeds = new SplittableRandom();
  private final long sharedSeed = seeds.nextLong();

  private GenerateFlowFile(Config config) {
    text =
        config
            .get(TEXT)
            .map(typed -> ContentTemplate.of(config, TEXT, typed.parts(), config.get(CHARSET)));
    attributes = config.get(ATTRIBUTES);
    mimeType = config.get(MIME_TYPE);
    batchSize = config.get(BATCH_SIZE);
    size = config.get(SIZE).bytes();
    format = config.get(FORMAT);
    unique = config.get(UNIQUE);
    if (text.isPresent() && (unique || format == Format.BINARY)) {
      throw new ConfigException(
          unique ? UNIQUE : FORMAT, "this asks for random content; remove it or \"Custom Text\"");
    }
  }

  @Override
  public boolean poll(Intake intake) throws IOException {
    Map<String, String> values = new LinkedHashMap<>();
    attributes.forEach((name, value) -> values.put(name, value.evaluate(Attributes.none())));
    values.remove(Attributes.UUID);
    mimeType.ifPresent(type -> values.put(Attributes.MIME_TYPE, type));
    Optional<Content> custom = text.map(template -> template.render(Attributes.of(values)));
    for (int i = 0; i < batchSize; i++) {
      intake.admit(output -> send(custom, values, output));
    }
    return false;
  }

  private void send(Optional<Content> custom, Map<String, String> values, Output output)
      throws IOException {
    Content content = custom.isPresent() ? custom.get() : randomContent();
    output.send(SUCCESS, FlowFile.of(content, values));
  }

  /** Shared content is made again from its seed, since spilled content lasts for one FlowFile. */
  private Content randomContent() throws IOException {
    SplittableRandom random = new SplittableRandom(unique ? seeds.nextLong() : sharedSeed);
    return Content.write(
        out -> {
          byte[] block = new byte[(int) Math.min(size, BLOCK)];
          for (long left = size; left > 0; left -= block.length) {
            random.nextBytes(block);
            if (format == Format.TEXT) {
              for (int i = 0; i < block.length; i++) {
                block[i] = (byte) (' ' + Byte.toUnsignedInt(block[i]) % ('~' - ' ' + 1));
              }
            }
            out.write(block, 0, (int) Math.min(left, block.length));
          }
        });
  }
}
