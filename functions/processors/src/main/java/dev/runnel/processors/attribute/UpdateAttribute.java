package dev.runnel.processors.attribute;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.Attributes;
import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.DynamicProperties;
import dev.runnel.api.spec.Host;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.ProcessorSpec.Trait;
import dev.runnel.api.spec.Property;
import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.BoundedMatching;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.expression.Variables;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sets and deletes attributes, and can remember their values from one FlowFile to the next. */
public final class UpdateAttribute implements Processor {
  private static final String STATE_PREFIX = "state:";

  static final Relationship SUCCESS = Relationship.of("success", "The updated FlowFile.");
  static final Relationship STATE_FAILURE =
      Relationship.failure("set state fail", "Never taken: state is saved once the data is safe.");

  static final Property<Optional<Expression>> DELETE =
      Property.expression("Delete Attributes Expression")
          .describedAs(
              "A regular expression for the whole names of attributes to delete, among those that"
                  + " the FlowFile came with.")
          .optional();

  static final Property<Boolean> STATEFUL =
      Property.choice(
              "Store State",
              option("Do not store state", false),
              option("Store state locally", true))
          .describedAs("Whether each value is kept, for the next FlowFile's getStateValue.")
          .withDefault("Do not store state");

  static final Property<Optional<String>> INITIAL_VALUE =
      Property.text("Stateful Variables Initial Value")
          .describedAs("What getStateValue gives for an attribute until it has been set.")
          .optional();

  static final DynamicProperties<Expression> VALUES =
      DynamicProperties.like(
          Property.expression("attribute name")
              .describedAs("The new value. It sees the attributes as they were before this step."));

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("UpdateAttribute")
          .summary("Sets and deletes attributes.")
          .properties(DELETE, STATEFUL, INITIAL_VALUE)
          .properties(
              Property.withoutEffect(
                  "Cache Value Lookup Cache Size", "canonical-value-lookup-cache-size"),
              VALUES)
          .relationships(SUCCESS, Relationship.FAILURE, STATE_FAILURE)
          .traits(Trait.KEEPS_CONTENT, Trait.STATEFUL)
          .example("filename: ${filename:substringBeforeLast('.')}.json")
          .build(UpdateAttribute::new);

  private final Host host;
  private final Map<String, Expression> values;
  private final List<Map.Entry<String, Expression>> updates;
  private final Optional<Function<Attributes, Pattern>> deleted;
  private final boolean stateful;
  private final String initialValue;

  private UpdateAttribute(Config config) {
    host = config.host();
    values = config.get(VALUES);
    updates = List.copyOf(values.entrySet());
    deleted = config.get(DELETE).map(UpdateAttribute::patternOf);
    stateful = config.get(STATEFUL);
    initialValue = config.get(INITIAL_VALUE).orElse("");
    if (values.containsKey(Attributes.UUID)) {
      host.log().warn("a FlowFile's uuid cannot be changed; give the attribute another name");
    }
    if (stateful && !config.isSet(INITIAL_VALUE)) {
      throw new ConfigException(
          STATEFUL, "state needs a start; set \"" + INITIAL_VALUE.name() + "\", such as to 0");
    }
    values.forEach(
        (name, value) -> {
          if (!stateful && value.source().contains("getStateValue(")) {
            throw new ConfigException(
                name, "there is no state to get; set \"Store State\" to Store state locally");
          }
        });
  }

  private static Function<Attributes, Pattern> patternOf(Expression regex) {
    if (regex.constant().isEmpty()) {
      return attributes -> compile(regex.evaluate(attributes));
    }
    try {
      Pattern fixed = compile(regex.constant().get());
      return _ -> fixed;
    } catch (BadDataException e) {
      throw new ConfigException(DELETE, e.getMessage());
    }
  }

  private static Pattern compile(String regex) {
    try {
      return BoundedMatching.compile(regex);
    } catch (IllegalArgumentException e) {
      throw new BadDataException("invalid-regex", String.valueOf(e.getMessage()), e);
    }
  }

  @Override
  public void process(FlowFile input, Output output) throws IOException {
    Attributes old = input.attributes();
    Optional<Pattern> doomed = deleted.map(pattern -> pattern.apply(old));
    String[] results = stateful ? evaluateAndRemember(old, output) : evaluate(old);
    Attributes.Builder updated = old.toBuilder();
    for (int i = 0; i < results.length; i++) {
      if (!updates.get(i).getKey().equals(Attributes.UUID)) {
        updated.put(updates.get(i).getKey(), results[i]);
      }
    }
    if (doomed.isPresent()) {
      for (String name : old.names()) {
        if (!name.equals(Attributes.UUID) && BoundedMatching.matches(doomed.get(), name)) {
          updated.remove(name);
        }
      }
    }
    output.send(SUCCESS, input.withAttributes(updated.build()));
  }

  private String[] evaluate(Variables variables) {
    String[] results = new String[updates.size()];
    for (int i = 0; i < results.length; i++) {
      try {
        results[i] = updates.get(i).getValue().evaluate(variables);
      } catch (BadDataException fault) {
        throw fault.inField(updates.get(i).getKey());
      }
    }
    return results;
  }

  private synchronized String[] evaluateAndRemember(Attributes attributes, Output output) {
    String[] results = evaluate(new WithState(attributes));
    for (int i = 0; i < results.length; i++) {
      output.remember(updates.get(i).getKey(), results[i]);
    }
    return results;
  }

  /** The attributes, and the state under the names that getStateValue asks for. */
  private final class WithState implements Variables {
    private final Attributes attributes;

    WithState(Attributes attributes) {
      this.attributes = attributes;
    }

    @Override
    public @Nullable String get(String name) {
      if (!name.startsWith(STATE_PREFIX)) {
        return attributes.get(name);
      }
      String key = name.substring(STATE_PREFIX.length());
      String value = host.state().get(key);
      return value == null && values.containsKey(key) ? initialValue : value;
    }

    @Override
    public Set<String> names() {
      return attributes.names();
    }
  }
}
