package dev.runnel.engine.plan;

import dev.runnel.api.Log;
import dev.runnel.api.Secrets;
import dev.runnel.api.spec.Host;
import dev.runnel.engine.Logs;
import dev.runnel.engine.store.StepState;
import dev.runnel.records.expression.Surroundings;
import java.util.Set;
import java.util.TreeSet;

/** The engine as one step or service sees it. */
final class ComponentHost implements Host {
  private final String name;
  private final Surroundings surroundings;
  private final Logs logs;
  private final Components components;
  private final StepState state = new StepState();
  private final Set<String> services = new TreeSet<>();
  private boolean feedsSql;
  private boolean allowsRawSql;

  ComponentHost(String name, Surroundings surroundings, Logs logs, Components components) {
    this.name = name;
    this.surroundings = surroundings;
    this.logs = logs;
    this.components = components;
  }

  /** These follow from the graph, which is known only once every step is configured. */
  void placeInGraph(boolean feeds, boolean allowsRaw) {
    feedsSql = feeds;
    allowsRawSql = allowsRaw;
  }

  /** The services that its properties name. */
  Set<String> services() {
    return services;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Surroundings surroundings() {
    return surroundings;
  }

  @Override
  public <T> T service(String service, Class<T> type) {
    services.add(service);
    return components.service(service, type);
  }

  @Override
  public Log log() {
    return logs.of(name);
  }

  @Override
  public Secrets secrets() {
    return logs.secrets();
  }

  @Override
  public StepState state() {
    return state;
  }

  @Override
  public boolean feedsSql() {
    return feedsSql;
  }

  @Override
  public boolean allowsRawSql() {
    return allowsRawSql;
  }
}
