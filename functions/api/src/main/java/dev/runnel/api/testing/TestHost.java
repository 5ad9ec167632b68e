package dev.runnel.api.testing;

import static java.util.Objects.requireNonNull;

import dev.runnel.api.Log;
import dev.runnel.api.Secrets;
import dev.runnel.api.State;
import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.Host;
import dev.runnel.api.spec.Spec;
import dev.runnel.records.expression.Surroundings;
import java.io.StringReader;
import java.time.Clock;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;

/** Stands in for the engine around one step or service. */
final class TestHost implements Host, State {
  final Map<String, String> state = new ConcurrentHashMap<>();
  final List<String> logged = new CopyOnWriteArrayList<>();
  final Map<String, Supplier<Object>> serviceFactories = new HashMap<>();
  final Map<String, Object> services = new HashMap<>();
  Clock clock = Clock.systemUTC();
  boolean feedsSql;
  boolean allowsRawSql;
  private final Secrets secrets = new Secrets();

  Config configure(Spec spec, String yaml) {
    Map<String, Optional<String>> texts = new LinkedHashMap<>();
    if (new Yaml().compose(new StringReader(yaml)) instanceof MappingNode mapping) {
      mapping
          .getValue()
          .forEach(
              entry ->
                  texts.put(text(entry.getKeyNode()), Optional.of(text(entry.getValueNode()))));
    }
    return Config.parse(
        spec,
        texts,
        this,
        mistake -> {
          throw mistake;
        });
  }

  private static String text(Node node) {
    return ((ScalarNode) node).getValue();
  }

  @Override
  public String name() {
    return "step";
  }

  @Override
  public Surroundings surroundings() {
    return new Surroundings(clock, Map.of());
  }

  @Override
  public <T> T service(String name, Class<T> type) {
    if (!services.containsKey(name)) {
      Supplier<Object> factory = serviceFactories.get(name);
      if (factory == null) {
        throw new IllegalArgumentException(
            "there is no service \"" + name + "\"; add it with StepTester.service");
      }
      services.put(name, factory.get());
    }
    return type.cast(requireNonNull(services.get(name)));
  }

  @Override
  public Log log() {
    return (level, message) -> logged.add(level + " " + secrets.redact(message));
  }

  @Override
  public Secrets secrets() {
    return secrets;
  }

  @Override
  public State state() {
    return this;
  }

  @Override
  public boolean feedsSql() {
    return feedsSql;
  }

  @Override
  public boolean allowsRawSql() {
    return allowsRawSql;
  }

  @Override
  public @Nullable String get(String key) {
    return state.get(key);
  }

  @Override
  public Map<String, String> snapshot() {
    return Map.copyOf(state);
  }
}
