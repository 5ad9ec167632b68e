package dev.runnel.api.spec;

import dev.runnel.records.BadDataException;
import dev.runnel.records.Suggestions;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** The parsed properties of one step or service, and its surroundings. */
public final class Config {
  private final Host host;
  private final Map<Property<?>, Object> values = new HashMap<>();
  private final Set<Setting> unknown = new HashSet<>();
  private final Map<DynamicProperties<?>, Map<String, Optional<?>>> dynamic = new HashMap<>();

  private Config(Host host) {
    this.host = host;
  }

  /**
   * Parses properties as the user typed them, and reports every mistake.
   *
   * @param texts by name; empty for a value that is not known yet
   */
  public static Config parse(
      Spec spec,
      Map<String, Optional<String>> texts,
      Host host,
      Consumer<ConfigException> mistakes) {
    Config config = new Config(host);
    texts.forEach((name, text) -> config.add(spec, name, text, mistakes));
    for (Setting setting : spec.settings()) {
      String missing =
          switch (setting) {
            case Property<?> one when one.isRequired() && !config.isSet(one) ->
                "the property \"" + one.name() + "\"";
            case DynamicProperties<?> many when many.isRequired() && config.names(many).isEmpty() ->
                "a property of your own, <" + many.placeholder() + ">";
            default -> null;
          };
      if (missing != null) {
        config.unknown.add(setting);
        mistakes.accept(
            new ConfigException(
                ConfigException.Kind.MISSING_PROPERTY,
                "",
                spec.name()
                    + " needs "
                    + missing
                    + "; add it under properties ("
                    + setting.form()
                    + ")"));
      }
    }
    return config;
  }

  private void add(
      Spec spec, String name, Optional<String> text, Consumer<ConfigException> mistakes) {
    switch (spec.setting(name).orElse(null)) {
      case null ->
          mistakes.accept(
              new ConfigException(
                  ConfigException.Kind.UNKNOWN_PROPERTY,
                  name,
                  spec.name()
                      + " has no property \""
                      + name
                      + "\"; "
                      + Suggestions.advice(name, spec.propertyNames())));
      case Property<?> one when isSet(one) ->
          mistakes.accept(
              new ConfigException(
                  ConfigException.Kind.REPEATED_PROPERTY,
                  name,
                  "\"" + one.name() + "\" is set twice; remove one of them"));
      case Property<?> one ->
          parseValue(one, name, text, typed -> one.parse(typed, host), mistakes)
              .ifPresent(value -> values.put(one, value));
      case DynamicProperties<?> many ->
          dynamic
              .computeIfAbsent(many, _ -> new LinkedHashMap<>())
              .put(name, parseValue(many, name, text, typed -> many.parse(typed, host), mistakes));
    }
  }

  private Optional<Object> parseValue(
      Setting setting,
      String name,
      Optional<String> text,
      Function<String, Object> parser,
      Consumer<ConfigException> mistakes) {
    try {
      if (setting.secrecy() == Setting.Secrecy.SENSITIVE) {
        text.ifPresent(host.secrets()::add);
      }
      return Optional.of(parser.apply(text.orElseThrow(UnknownValueException::new)));
    } catch (IllegalArgumentException | BadDataException e) {
      mistakes.accept(new ConfigException(name, String.valueOf(e.getMessage())));
    } catch (UnknownValueException _) {
      // Whatever made it unknown has been reported, if it is a mistake.
    }
    unknown.add(setting);
    return Optional.empty();
  }

  @SuppressWarnings("unchecked") // Each value was made by its own property's parser.
  public <T> T get(Property<T> property) {
    requireKnown(property);
    Object value = values.get(property);
    return value != null ? (T) value : property.valueWhenUnset(host);
  }

  /** The values by name, in the order typed. */
  @SuppressWarnings("unchecked") // As above.
  public <T> Map<String, T> get(DynamicProperties<T> properties) {
    requireKnown(properties);
    Map<String, T> all = new LinkedHashMap<>();
    dynamic
        .getOrDefault(properties, Map.of())
        .forEach((name, value) -> all.put(name, (T) value.orElseThrow()));
    return Collections.unmodifiableMap(all);
  }

  private void requireKnown(Setting setting) {
    if (unknown.contains(setting)) {
      throw new UnknownValueException();
    }
  }

  /** The names typed, which are known even when their values are not. */
  public List<String> names(DynamicProperties<?> properties) {
    return List.copyOf(dynamic.getOrDefault(properties, Map.of()).keySet());
  }

  /** Whether the user typed the property, as opposed to getting its default. */
  public boolean isSet(Property<?> property) {
    return values.containsKey(property) || unknown.contains(property);
  }

  public Host host() {
    return host;
  }

  /** The flow's zone: the one for dates that have none. */
  public ZoneId zone() {
    return host.surroundings().zone();
  }

  public Clock clock() {
    return host.surroundings().clock();
  }
}
