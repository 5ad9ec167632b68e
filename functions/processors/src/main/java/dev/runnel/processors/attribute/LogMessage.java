package dev.runnel.processors.attribute;

import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.Host;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.ProcessorSpec.Trait;
import dev.runnel.api.spec.Property;
import dev.runnel.records.expression.Expression;
import java.io.IOException;
import java.util.Optional;

/** Logs a line for each FlowFile. */
public final class LogMessage implements Processor {
  static final Relationship SUCCESS = Relationship.of("success", "The FlowFile, unchanged.");

  static final Property<Expression> LEVEL =
      Property.expression("Log Level")
          .alsoNamed("log-level")
          .describedAs("trace, debug, info, warn or error.")
          .map(LogMessage::checked)
          .withDefault("info");

  static final Property<Optional<Expression>> PREFIX =
      Property.expression("Log prefix")
          .alsoNamed("log-prefix")
          .describedAs("What comes before the message.")
          .acceptingSecrets()
          .optional();

  static final Property<Optional<Expression>> MESSAGE =
      Property.expression("Log message")
          .alsoNamed("log-message")
          .describedAs("The message. Line breaks in it are escaped, and secrets masked.")
          .acceptingSecrets()
          .optional();

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("LogMessage")
          .summary("Logs a line for each FlowFile.")
          .properties(LEVEL, PREFIX, MESSAGE)
          .relationships(SUCCESS)
          .traits(Trait.KEEPS_CONTENT)
          .example("Log message: stored ${filename}")
          .build(LogMessage::new);

  private final Host host;
  private final Expression level;
  private final Optional<Expression> prefix;
  private final Optional<Expression> message;

  private LogMessage(Config config) {
    host = config.host();
    level = config.get(LEVEL);
    prefix = config.get(PREFIX);
    message = config.get(MESSAGE);
  }

  private static Expression checked(Expression level) {
    level.constant().ifPresent(LogText::level);
    return level;
  }

  @Override
  public void process(FlowFile input, Output output) throws IOException {
    String line = (valueOf(prefix, input) + valueOf(message, input)).stripTrailing();
    host.log().log(
        LogText.level(level.evaluate(input.attributes())), LogText.oneLine(line, host.secrets()));
    output.send(SUCCESS, input);
  }

  private static String valueOf(Optional<Expression> text, FlowFile input) {
    return text.map(expression -> expression.evaluate(input.attributes())).orElse("");
  }
}
