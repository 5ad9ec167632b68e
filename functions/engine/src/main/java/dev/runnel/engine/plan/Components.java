package dev.runnel.engine.plan;

import dev.runnel.api.spec.Config;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.spec.Host;
import dev.runnel.api.spec.ProcessorSpec;
import dev.runnel.api.spec.Property;
import dev.runnel.api.spec.ServiceSpec;
import dev.runnel.api.spec.Setting;
import dev.runnel.api.spec.Spec;
import dev.runnel.api.spec.UnknownValueException;
import dev.runnel.engine.Causes;
import dev.runnel.engine.flow.FlowDefinition;
import dev.runnel.engine.flow.FlowDefinition.Component;
import dev.runnel.engine.flow.FlowDefinition.Entry;
import dev.runnel.engine.flow.Problems;
import dev.runnel.records.BadDataException;
import dev.runnel.records.Suggestions;
import dev.runnel.records.expression.Surroundings;
import java.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Configures and builds a flow's services and steps, and places their mistakes in the flow file.
 */
final class Components {
  private final FlowDefinition flow;
  private final PlanRequest request;
  private final Problems problems;
  private final Resources resources;
  private final Parameters parameters;
  private final Surroundings surroundings;
  private final Map<String, Optional<Object>> services = new HashMap<>();
  private final Set<String> building = new HashSet<>();

  Components(FlowDefinition flow, PlanRequest request, Problems problems, Resources resources) {
    this.flow = flow;
    this.request = request;
    this.problems = problems;
    this.resources = resources;
    this.parameters =
        new Parameters(flow, request, problems, resources, secretNames(flow, request.catalog()));
    this.surroundings = new Surroundings(Clock.system(flow.zone()), parameters.values());
  }

  /** Those declared secret, and those used in a sensitive property. */
  private static Set<String> secretNames(FlowDefinition flow, Catalog catalog) {
    Set<String> names = new HashSet<>(flow.secrets());
    Stream.concat(
            flow.services().values().stream(),
            flow.steps().values().stream().map(step -> step.component()))
        .forEach(
            component -> {
              Optional<Spec> spec = component.type().flatMap(type -> catalog.find(type.text()));
              for (Entry entry : component.properties()) {
                if (spec.filter(known -> secrecy(known, entry) == Setting.Secrecy.SENSITIVE)
                    .isPresent()) {
                  names.addAll(ParameterText.references(entry.value().text()));
                }
              }
            });
    return names;
  }

  private static Setting.Secrecy secrecy(Spec spec, Entry entry) {
    return spec.setting(entry.key().text())
        .map(Setting::secrecy)
        .orElse(Setting.Secrecy.ACCEPTS_SECRETS);
  }

  Parameters parameters() {
    return parameters;
  }

  ComponentHost host(Component component) {
    return new ComponentHost(component.name().text(), surroundings, request.logs(), this);
  }

  <S extends Spec> Optional<S> spec(Component component, Class<S> kind) {
    return component
        .type()
        .flatMap(
            type -> {
              Optional<Spec> spec = request.catalog().find(type.text());
              if (spec.isEmpty()) {
                problems.add(
                    type.location(),
                    "unknown-type",
                    "there is no type \""
                        + type.text()
                        + "\"; "
                        + request.catalog().advice(type.text(), kind));
              } else if (!kind.isInstance(spec.get())) {
                String belongs = spec.get() instanceof ServiceSpec ? "service" : "step";
                problems.add(
                    type.location(),
                    "unknown-type",
                    type.text() + " is a " + belongs + "; move it under \"" + belongs + "s:\"");
              }
              return spec.filter(kind::isInstance).map(kind::cast);
            });
  }

  Config configure(Component component, Spec spec, Host host) {
    Map<String, Optional<String>> texts = new LinkedHashMap<>();
    for (Entry entry : component.properties()) {
      texts.put(entry.key().text(), parameters.substitute(entry.value()));
      if (spec instanceof ProcessorSpec && secrecy(spec, entry) == Setting.Secrecy.NONE) {
        parameters
            .secretIn(entry.value())
            .ifPresent(
                name ->
                    problems.add(
                        entry.value().location(),
                        "exposed-secret",
                        "the secret \""
                            + name
                            + "\" could get from here into attributes, content or dead letters; "
                            + "use it directly in the URL, header or service that needs it"));
      }
    }
    return Config.parse(spec, texts, host, mistake -> report(component, spec, mistake));
  }

  /** Runs a spec's factory. Empty if there is a mistake, or a value is not known. */
  <T> Optional<T> attempt(Component component, Spec spec, Supplier<T> factory) {
    try {
      return Optional.of(resources.add(factory.get()));
    } catch (ConfigException mistake) {
      report(component, spec, mistake);
    } catch (IllegalArgumentException | BadDataException mistake) {
      problems.add(component.name().location(), "invalid-value", Causes.describe(mistake));
    } catch (UnknownValueException _) {
      // Whatever made it unknown has been reported, if it is a mistake.
    }
    return Optional.empty();
  }

  private void report(Component component, Spec spec, ConfigException mistake) {
    boolean aboutValue = mistake.kind() == ConfigException.Kind.INVALID_VALUE;
    Optional<Setting> meant = spec.setting(mistake.property()).filter(Property.class::isInstance);
    Optional<Entry> entry =
        component.properties().stream()
            .filter(typed -> typed.key().text().equals(mistake.property()))
            .findFirst()
            .or(
                () ->
                    component.properties().stream()
                        .filter(
                            typed ->
                                meant.isPresent() && spec.setting(typed.key().text()).equals(meant))
                        .findFirst());
    String message = String.valueOf(mistake.getMessage());
    problems.add(
        entry
            .map(typed -> aboutValue ? typed.value() : typed.key())
            .orElse(component.name())
            .location(),
        mistake.kind().name().toLowerCase(Locale.ROOT).replace('_', '-'),
        aboutValue && !message.contains(mistake.property())
            ? mistake.property() + ": " + message
            : message);
  }

  /** Builds the services that no step uses, so that their mistakes are found too. */
  void buildRemainingServices() {
    flow.services().values().forEach(this::instance);
  }

  <T> T service(String name, Class<T> type) {
    Component component = flow.services().get(name);
    if (component == null) {
      throw new IllegalArgumentException(
          "there is no service \""
              + name
              + "\"; "
              + (flow.services().isEmpty()
                  ? "define it under \"services:\""
                  : Suggestions.advice(name, flow.services().keySet())));
    }
    ServiceSpec spec = spec(component, ServiceSpec.class).orElseThrow(UnknownValueException::new);
    if (!spec.provides(type)) {
      List<String> suitable =
          request.catalog().all().stream()
              .filter(other -> other instanceof ServiceSpec service && service.provides(type))
              .map(Spec::name)
              .toList();
      throw new IllegalArgumentException(
          "service \""
              + name
              + "\" is a "
              + spec.name()
              + "; name one of type "
              + String.join(" or ", suitable));
    }
    if (building.contains(name)) {
      throw new IllegalArgumentException(
          "service \"" + name + "\" depends on itself; name another");
    }
    return type.cast(instance(component).orElseThrow(UnknownValueException::new));
  }

  private Optional<Object> instance(Component component) {
    String name = component.name().text();
    Optional<Object> built = services.get(name);
    if (built == null) {
      building.add(name);
      built =
          spec(component, ServiceSpec.class)
              .flatMap(
                  spec -> {
                    Config config = configure(component, spec, host(component));
                    return attempt(component, spec, () -> spec.create(config));
                  });
      building.remove(name);
      services.put(name, built);
    }
    return built;
  }
}
