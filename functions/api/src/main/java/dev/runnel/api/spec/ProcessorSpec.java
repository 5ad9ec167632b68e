package dev.runnel.api.spec;

import dev.runnel.api.BatchProcessor;
import dev.runnel.api.Processor;
import dev.runnel.api.Relationship;
import dev.runnel.api.Source;
import dev.runnel.api.State;
import dev.runnel.api.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A type of step. */
public final class ProcessorSpec extends Spec {
  /** Facts about a step that the engine plans with. */
  public enum Trait {
    /** It takes no input. Set by {@link Builder#buildSource}. */
    SOURCE,
    /** With nothing leading to it, it runs on a schedule, and is given an empty FlowFile. */
    SCHEDULABLE,
    /** It uses {@link State}. */
    STATEFUL,
    /**
     * It reads or writes something outside the flow, so a failure routed to it counts as handled.
     */
    EXTERNAL,
    /** Whatever it sends has its input's content. */
    KEEPS_CONTENT,
    /**
     * It opens its input only through a record reader, reads to the end, and commits nothing before
     * that. So it can be handed records that were never written.
     */
    STREAMS_RECORDS
  }

  private final List<Relationship> relationships;
  private final Function<Config, List<Relationship>> routes;
  private final Set<Relationship> forwarding;
  private final Set<Trait> traits;
  private final Map<String, String> writtenAttributes;
  private final @Nullable Property<?> statement;
  private final Duration defaultPeriod;
  private final Function<Config, ? extends Step> factory;

  private ProcessorSpec(Builder builder, Function<Config, ? extends Step> factory) {
    super(builder);
    List<Relationship> all = new ArrayList<>(builder.relationships);
    if (all.stream().noneMatch(way -> way.kind() == Relationship.Kind.FAILURE)) {
      all.add(Relationship.FAILURE);
    }
    relationships = List.copyOf(all);
    routes = builder.routes;
    forwarding = builder.forwarding;
    traits = Set.copyOf(builder.traits);
    writtenAttributes = Collections.unmodifiableMap(builder.writtenAttributes);
    statement = builder.statement;
    defaultPeriod = builder.defaultPeriod;
    this.factory = factory;
  }

  public static Builder named(String name) {
    return new Builder(name);
  }

  /** The relationships that every step of this type has. */
  public List<Relationship> relationships() {
    return relationships;
  }

  /** The relationships of one step: those that its properties make, then the fixed ones. */
  public List<Relationship> relationships(Config config) {
    return Stream.concat(routes.apply(config).stream(), relationships.stream()).distinct().toList();
  }

  /** The first relationship of a kind. That of {@code FAILURE} is where bad data goes. */
  public Optional<Relationship> first(Relationship.Kind kind) {
    return relationships.stream().filter(way -> way.kind() == kind).findFirst();
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** Whether FlowFiles on the relationship have the input's content. */
  public boolean forwards(Relationship relationship) {
    return is(Trait.KEEPS_CONTENT)
        || forwarding.contains(relationship)
        || relationship.kind() == Relationship.Kind.FAILURE
        || relationship.kind() == Relationship.Kind.RETRY;
  }

  /** The property that holds its SQL, if it runs its input's content when that is not set. */
  public Optional<Property<?>> statement() {
    return Optional.ofNullable(statement);
  }

  public Map<String, String> writtenAttributes() {
    return writtenAttributes;
  }

  public Duration defaultPeriod() {
    return defaultPeriod;
  }

  public Step create(Config config) {
    return factory.apply(config);
  }

  /** Describes a step. */
  public static final class Builder extends Spec.Builder<Builder> {
    private final Set<Trait> traits = new HashSet<>();
    private final Map<String, String> writtenAttributes = new LinkedHashMap<>();
    private List<Relationship> relationships = List.of();
    private Function<Config, List<Relationship>> routes = _ -> List.of();
    private Set<Relationship> forwarding = Set.of();
    private @Nullable Property<?> statement;
    private Duration defaultPeriod = Duration.ofMinutes(1);

    private Builder(String name) {
      super(name);
    }

    @Override
    Builder self() {
      return this;
    }

    /**
     * Sets the relationships, the main one first. {@code failure} is added if none is a failure.
     */
    public Builder relationships(Relationship... ways) {
      relationships = List.of(ways);
      return this;
    }

    /**
     * Adds relationships that depend on the properties. If there is just one, it is the main one.
     */
    public Builder routes(Function<Config, List<Relationship>> made) {
      routes = made;
      return this;
    }

    /**
     * Names the ordinary relationships that carry the input's content, such as {@code original}.
     */
    public Builder forwardsContentTo(Relationship... ways) {
      forwarding = Set.of(ways);
      return this;
    }

    public Builder traits(Trait... added) {
      traits.addAll(List.of(added));
      return this;
    }

    public Builder writes(String attribute, String description) {
      writtenAttributes.put(attribute, description);
      return this;
    }

    public Builder runsContentAsSqlUnless(Property<?> property) {
      statement = property;
      return this;
    }

    /** Sets how often it runs when the flow gives no schedule. The default is once a minute. */
    public Builder every(Duration period) {
      defaultPeriod = period;
      return this;
    }

    public ProcessorSpec build(Function<Config, ? extends Processor> factory) {
      return new ProcessorSpec(this, factory);
    }

    public ProcessorSpec buildBatching(Function<Config, ? extends BatchProcessor> factory) {
      return new ProcessorSpec(this, factory);
    }

    public ProcessorSpec buildSource(Function<Config, ? extends Source> factory) {
      traits.add(Trait.SOURCE);
      return new ProcessorSpec(this, factory);
    }
  }
}
