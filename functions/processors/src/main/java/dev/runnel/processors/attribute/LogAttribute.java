package dev.runnel.processors.attribute;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.FlowFile;
import dev.runnel.api.Log;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.DataSize;
import dev.runnel.api.spec.Host;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.ProcessorSpec.Trait;
import dev.runnel.api.spec.Property;
import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Logs each FlowFile's attributes, and its content if asked. */
public final class LogAttribute implements Processor {
  private static final DataSize LARGEST_PAYLOAD = new DataSize(1 << 20);

  static final Relationship SUCCESS = Relationship.of("success", "The FlowFile, unchanged.");

  static final Property<Log.Level> LEVEL =
      Property.of("Log Level", "trace | debug | info | warn | error", LogText::level)
          .describedAs("The level of the message.")
          .withDefault("info");

  static final Property<Boolean> PAYLOAD =
      Property.flag("Log Payload")
          .describedAs("Whether to log the content too, if it is no more than 1 MB.")
          .withDefault("false");

  static final Property<Optional<List<String>>> LOGGED =
      NameList.property("Attributes to Log").describedAs("Logs only these.").optional();

  static final Property<Optional<Pattern>> LOGGED_PATTERN =
      Property.regex("Attributes to Log by Regular Expression")
          .alsoNamed("attributes-to-log-regex", "Attributes to Log Regular Expression")
          .describedAs("Logs only those whose whole name matches.")
          .optional();

  static final Property<Optional<List<String>>> IGNORED =
      NameList.property("Attributes to Ignore").describedAs("Leaves these out.").optional();

  static final Property<Optional<Pattern>> IGNORED_PATTERN =
      Property.regex("Attributes to Ignore by Regular Expression")
          .alsoNamed("attributes-to-ignore-regex", "Attributes to Ignore Regular Expression")
          .describedAs("Leaves out those whose whole name matches.")
          .optional();

  static final Property<Boolean> SIZE =
      Property.flag("Log FlowFile Properties")
          .describedAs("Whether to log the size of the content.")
          .withDefault("true");

  static final Property<String> SEPARATOR =
      Property.choice(
              "Output Format", option("Line per Attribute", "\n  "), option("Single Line", " "))
          .describedAs("How the attributes are laid out. Line breaks in a value are escaped.")
          .withDefault("Line per Attribute");

  static final Property<Optional<Expression>> PREFIX =
      Property.expression("Log prefix")
          .describedAs("What the message starts with.")
          .acceptingSecrets()
          .optional();

  static final Property<Expression> CHARSET =
      Property.expression("Character Set")
          .alsoNamed("character-set")
          .describedAs("The encoding of the content.")
          .map(LogAttribute::checked)
          .withDefault("UTF-8");

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("LogAttribute")
          .summary("Logs each FlowFile's attributes, and its content if asked.")
          .properties(LEVEL, PAYLOAD, LOGGED, LOGGED_PATTERN, IGNORED, IGNORED_PATTERN)
          .properties(SIZE, SEPARATOR, PREFIX, CHARSET)
          .relationships(SUCCESS)
          .traits(Trait.KEEPS_CONTENT)
          .example("Attributes to Log: filename, error.message")
          .build(LogAttribute::new);

  private final Host host;
  private final Log.Level level;
  private final Predicate<String> logged;
  private final boolean withSize;
  private final boolean withPayload;
  private final String separator;
  private final Optional<Expression> prefix;
  private final Expression charset;

  private LogAttribute(Config config) {
    host = config.host();
    level = config.get(LEVEL);
    logged =
        listed(config.get(LOGGED), true)
            .and(matching(config.get(LOGGED_PATTERN), true))
            .and(listed(config.get(IGNORED), false).negate())
            .and(matching(config.get(IGNORED_PATTERN), false).negate());
    withSize = config.get(SIZE);
    withPayload = config.get(PAYLOAD);
    separator = config.get(SEPARATOR);
    prefix = config.get(PREFIX);
    charset = config.get(CHARSET);
  }

  private static Predicate<String> listed(Optional<List<String>> names, boolean whenUnset) {
    return names.isPresent() ? names.get()::contains : _ -> whenUnset;
  }

  private static Predicate<String> matching(Optional<Pattern> pattern, boolean whenUnset) {
    return pattern.isPresent() ? pattern.get().asMatchPredicate() : _ -> whenUnset;
  }

  private static Expression checked(Expression charset) {
    charset.constant().ifPresent(LogAttribute::charsetNamed);
    return charset;
  }

  private static Charset charsetNamed(String name) {
    try {
      return Charset.forName(name.strip());
    } catch (IllegalArgumentException e) {
      throw new BadDataException(
          "wrong-character-set",
          BadDataException.quote(name) + " is not a character set; use a name such as UTF-8",
          e);
    }
  }

  @Override
  public void process(FlowFile input, Output output) throws IOException {
    StringJoiner message = new StringJoiner(separator);
    String title = prefix.map(text -> text.evaluate(input.attributes())).orElse("FlowFile");
    message.add(safe(title) + (withSize ? " (" + input.content().size() + " bytes)" : ""));
    new TreeMap<>(input.attributes().toMap())
        .forEach(
            (name, value) -> {
              if (logged.test(name)) {
                message.add(safe(name) + "='" + safe(value) + "'");
              }
            });
    if (withPayload) {
      message.add("content: " + payload(input));
    }
    host.log().log(level, message.toString());
    output.send(SUCCESS, input);
  }

  /** Content that is not text is shown as well as it can be, since a log must not fail data. */
  private String payload(FlowFile input) throws IOException {
    if (input.content().size() > LARGEST_PAYLOAD.bytes()) {
      return "not shown, since it is larger than " + LARGEST_PAYLOAD;
    }
    Charset encoding = charsetNamed(charset.evaluate(input.attributes()));
    return safe(new String(input.content().bytes(), encoding));
  }

  private String safe(String data) {
    return LogText.oneLine(data, host.secrets());
  }
}
