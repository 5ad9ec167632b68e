package dev.runnel.engine.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.engine.Causes;
import dev.runnel.engine.flow.FlowDefinition.Component;
import dev.runnel.engine.flow.FlowDefinition.Connection;
import dev.runnel.engine.flow.FlowDefinition.Entry;
import dev.runnel.engine.flow.FlowDefinition.Parameter;
import dev.runnel.engine.flow.FlowDefinition.StepDefinition;
import dev.runnel.records.Suggestions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;

/** Reads the structure of a flow file. It goes on past mistakes, and leaves out what they spoil. */
public final class FlowParser {
  private static final int LARGEST_FILE = 3 << 20;
  private static final List<String> FLOW_KEYS =
      List.of("name", "time-zone", "input", "parameters", "secrets", "services", "steps");
  private static final List<String> SERVICE_KEYS = List.of("type", "properties");
  private static final List<String> STEP_KEYS =
      List.of("type", "properties", "to", "schedule", "concurrency", "group", "raw-sql");

  private final Problems problems;
  private final YamlNodes yaml;

  public FlowParser(Problems problems) {
    this.problems = problems;
    this.yaml = new YamlNodes(problems);
  }

  public static String read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(LARGEST_FILE + 1);
      if (bytes.length > LARGEST_FILE) {
        throw new InvalidFlowException(
            file + ": a flow file may be at most 3 MB; is this the right file?");
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new InvalidFlowException(
          file + ": this is not UTF-8 text; save the flow file as UTF-8");
    } catch (IOException e) {
      throw new InvalidFlowException(file + ": cannot read the flow file: " + Causes.describe(e));
    }
  }

  /** The fallback name is for a flow that gives none. */
  public FlowDefinition parse(String source, String fallbackName) {
    Node root = yaml.parse(source);
    Map<String, Node> flow = yaml.fields(root, "a flow", FLOW_KEYS);

    Map<String, Parameter> parameters = new LinkedHashMap<>();
    yaml.mapping(flow.get("parameters"), "parameters")
        .forEach(
            (name, node) ->
                parameter(name, node).ifPresent(value -> parameters.put(name.text(), value)));
    Map<String, Component> services = new LinkedHashMap<>();
    yaml.mapping(flow.get("services"), "services")
        .forEach(
            (name, node) ->
                services.put(
                    name.text(), component(name, yaml.fields(node, "a service", SERVICE_KEYS))));
    Map<String, StepDefinition> steps = new LinkedHashMap<>();
    yaml.mapping(flow.get("steps"), "steps")
        .forEach((name, node) -> steps.put(name.text(), step(name, node)));
    if (steps.isEmpty()) {
      problems.add(Location.START, "no-steps", "the flow has no steps; add them under \"steps:\"");
    }

    return new FlowDefinition(
        yaml.scalar(flow.get("name"), "name")
            .map(Scalar::text)
            .filter(name -> !name.isBlank())
            .orElse(fallbackName),
        yaml.scalar(flow.get("time-zone"), "time-zone").map(this::zone).orElse(ZoneOffset.UTC),
        yaml.scalar(flow.get("input"), "input"),
        parameters,
        yaml.scalars(flow.get("secrets"), "a secret's name").stream()
            .map(Scalar::text)
            .collect(Collectors.toSet()),
        services,
        steps);
  }

  private ZoneId zone(Scalar name) {
    try {
      return ZoneId.of(name.text());
    } catch (DateTimeException e) {
      problems.add(
          name.location(),
          "unknown-time-zone",
          "\""
              + name.text()
              + "\" is not a time zone; "
              + Suggestions.closest(name.text(), ZoneId.getAvailableZoneIds())
                  .map(zone -> "did you mean \"" + zone + "\"?")
                  .orElse("use a name such as Asia/Shanghai, or an offset such as +08:00"));
      return ZoneOffset.UTC;
    }
  }

  private Optional<Parameter> parameter(Scalar name, Node node) {
    boolean served = node instanceof MappingNode;
    Node value =
        served
            ? yaml.fields(node, "a parameter that is not text", List.of("serve")).get("serve")
            : node;
    return yaml.scalar(value, "parameter \"" + name.text() + "\"")
        .map(text -> new Parameter(text, served));
  }

  private Component component(Scalar name, Map<String, Node> fields) {
    if (!fields.containsKey("type")) {
      problems.add(
          name.location(),
          "missing-type",
          "\""
              + name.text()
              + "\" has no type; add \"type:\" with one that \"runnel describe\" lists");
    }
    List<Entry> properties = new ArrayList<>();
    yaml.mapping(fields.get("properties"), "properties")
        .forEach(
            (key, node) ->
                yaml.scalar(node, "\"" + key.text() + "\"")
                    .ifPresent(value -> properties.add(new Entry(key, value))));
    return new Component(name, yaml.scalar(fields.get("type"), "type"), properties);
  }

  private StepDefinition step(Scalar name, Node node) {
    Map<String, Node> fields = yaml.fields(node, "a step", STEP_KEYS);
    return new StepDefinition(
        component(name, fields),
        connections(fields.get("to")),
        yaml.scalar(fields.get("schedule"), "schedule"),
        yaml.scalar(fields.get("concurrency"), "concurrency"),
        yaml.scalar(fields.get("raw-sql"), "raw-sql").filter(this::isTrue).isPresent());
  }

  private boolean isTrue(Scalar flag) {
    if (!flag.text().matches("(?i)true|false")) {
      problems.add(
          flag.location(),
          "invalid-value",
          "\"" + flag.text() + "\" is not allowed; write true or false");
    }
    return Boolean.parseBoolean(flag.text());
  }

  private List<Connection> connections(@Nullable Node to) {
    if (!(to instanceof MappingNode)) {
      List<Scalar> targets = yaml.scalars(to, "a target");
      return targets.isEmpty() ? List.of() : List.of(new Connection(Optional.empty(), targets));
    }
    List<Connection> connections = new ArrayList<>();
    yaml.mapping(to, "to")
        .forEach(
            (relationship, targets) ->
                connections.add(
                    new Connection(Optional.of(relationship), yaml.scalars(targets, "a target"))));
    return connections;
  }
}
