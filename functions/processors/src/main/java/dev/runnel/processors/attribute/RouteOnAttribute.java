package dev.runnel.processors.attribute;

import static dev.runnel.api.spec.Option.option;

import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.DynamicProperties;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.ProcessorSpec.Trait;
import dev.runnel.api.spec.Property;
import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Routes FlowFiles by conditions on their attributes. */
public final class RouteOnAttribute implements Processor {
  private static final String ROUTE_ATTRIBUTE = "RouteOnAttribute.Route";

  private enum Strategy {
    BY_NAME,
    ALL,
    ANY
  }

  static final Relationship MATCHED = Relationship.route("matched");
  static final Relationship UNMATCHED = Relationship.of("unmatched", "No route takes it.");

  private static final Property<Strategy> STRATEGY =
      Property.choice(
              "Routing Strategy",
              option("Route to Property name", Strategy.BY_NAME),
              option(
                  "Route to 'matched' if all match", Strategy.ALL, "Route to 'match' if all match"),
              option(
                  "Route to 'matched' if any matches",
                  Strategy.ANY,
                  "Route to 'match' if any matches"))
          .describedAs("Whether each condition is a relationship, or together they decide one.")
          .withDefault("Route to Property name");

  static final DynamicProperties<Expression> CONDITIONS =
      DynamicProperties.like(
          Property.expression("route name")
              .describedAs("One expression that gives true or false.")
              .map(RouteOnAttribute::checked));

  public static final ProcessorSpec SPEC =
      ProcessorSpec.named("RouteOnAttribute")
          .summary("Routes FlowFiles by conditions on their attributes.")
          .properties(STRATEGY, CONDITIONS)
          .relationships(UNMATCHED)
          .routes(RouteOnAttribute::routes)
          .traits(Trait.KEEPS_CONTENT)
          .writes(ROUTE_ATTRIBUTE, "The relationship that it took.")
          .example("freezing: ${temperature:le(0)}")
          .build(RouteOnAttribute::new);

  private record Condition(Relationship route, Expression test) {
    boolean holds(FlowFile flowFile) {
      String result = test.evaluate(flowFile.attributes()).strip();
      if (result.equalsIgnoreCase("true")) {
        return true;
      }
      if (result.isEmpty() || result.equalsIgnoreCase("false")) {
        return false;
      }
      throw new BadDataException(
          "not-a-condition",
          "%s gives %s, not true or false; end it with a test such as equals"
              .formatted(test, BadDataException.quote(result)));
    }
  }

  private final Strategy strategy;
  private final List<Condition> conditions;

  private RouteOnAttribute(Config config) {
    strategy = config.get(STRATEGY);
    conditions =
        config.get(CONDITIONS).entrySet().stream()
            .map(entry -> new Condition(Relationship.route(entry.getKey()), entry.getValue()))
            .toList();
    if (strategy == Strategy.BY_NAME && config.names(CONDITIONS).contains(UNMATCHED.name())) {
      throw new ConfigException(UNMATCHED.name(), "this relationship exists; choose another name");
    }
  }

  private static Expression checked(Expression condition) {
    List<Expression.Part> parts =
        condition.parts().stream()
            .filter(part -> !(part instanceof Expression.Literal(String text) && text.isBlank()))
            .toList();
    if (parts.size() != 1 || !(parts.getFirst() instanceof Expression.Embedded)) {
      throw new IllegalArgumentException(
          "a condition is one expression with nothing around it; write one such as"
              + " ${size:gt(10):and(${type:equals('a')})}");
    }
    return condition;
  }

  private static List<Relationship> routes(Config config) {
    return config.get(STRATEGY) == Strategy.BY_NAME
        ? config.names(CONDITIONS).stream().map(Relationship::route).toList()
        : List.of(MATCHED);
  }

  @Override
  public void process(FlowFile input, Output output) throws IOException {
    List<Relationship> taken = routesOf(input);
    for (int i = 0; i < taken.size(); i++) {
      FlowFile copy = i == 0 ? input : input.child(input.content());
      output.send(taken.get(i), copy.withAttribute(ROUTE_ATTRIBUTE, taken.get(i).name()));
    }
  }

  private List<Relationship> routesOf(FlowFile input) {
    List<Relationship> holding = new ArrayList<>(2);
    for (Condition condition : conditions) {
      if (condition.holds(input)) {
        holding.add(condition.route());
      }
    }
    return switch (strategy) {
      case BY_NAME -> holding.isEmpty() ? List.of(UNMATCHED) : holding;
      case ALL -> List.of(holding.size() == conditions.size() ? MATCHED : UNMATCHED);
      case ANY -> List.of(holding.isEmpty() ? UNMATCHED : MATCHED);
    };
  }
}
