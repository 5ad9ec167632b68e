package dev.runnel.engine.plan;

import dev.runnel.engine.flow.FlowDefinition;
import dev.runnel.engine.flow.FlowDefinition.Parameter;
import dev.runnel.engine.flow.InvalidFlowException;
import dev.runnel.engine.flow.Location;
import dev.runnel.engine.flow.Problems;
import dev.runnel.engine.flow.Scalar;
import dev.runnel.records.Suggestions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Works out each parameter's value when it is first needed, and knows which are secret. */
final class Parameters {
  private final FlowDefinition flow;
  private final PlanRequest request;
  private final Problems problems;
  private final Resources resources;
  private final Set<String> secretNames;
  private final Map<String, String> values = new HashMap<>();
  private final Set<String> used = new TreeSet<>();
  private final Set<String> resolving = new HashSet<>();

  Parameters(
      FlowDefinition flow,
      PlanRequest request,
      Problems problems,
      Resources resources,
      Set<String> secretNames) {
    this.flow = flow;
    this.request = request;
    this.problems = problems;
    this.resources = resources;
    this.secretNames = secretNames;
    values.put("flow.dir", request.flowFolder().toString());
    values.put("state.dir", request.stateFolderFor(flow.name()).toString());
    for (String name : secretNames) {
      request.parameters().find(name).ifPresent(request.logs().secrets()::add);
      defaultOf(name).ifPresent(typed -> request.logs().secrets().add(typed.text()));
    }
  }

  /** The values worked out so far. The map is live. */
  Map<String, String> values() {
    return values;
  }

  /** The text with its parameters filled in; empty if one has no value. */
  Optional<String> substitute(Scalar text) {
    boolean complete = true;
    for (String name : ParameterText.references(text.text())) {
      complete &= resolve(name, text.location());
    }
    return complete ? Optional.of(ParameterText.substitute(text.text(), values)) : Optional.empty();
  }

  /** A secret that the text refers to, itself or through another parameter's default. */
  Optional<String> secretIn(Scalar text) {
    Set<String> seen = new HashSet<>();
    Deque<String> pending = new ArrayDeque<>(ParameterText.references(text.text()));
    for (String name = pending.poll(); name != null; name = pending.poll()) {
      if (secretNames.contains(name)) {
        return Optional.of(name);
      }
      if (seen.add(name)) {
        defaultOf(name).ifPresent(typed -> pending.addAll(ParameterText.references(typed.text())));
      }
    }
    return Optional.empty();
  }

  /** A misspelt {@code -p} would silently leave the default in force. */
  void refuseUnknownNames() {
    Set<String> known = new TreeSet<>(used);
    known.addAll(flow.parameters().keySet());
    known.addAll(flow.secrets());
    flow.parameters()
        .values()
        .forEach(parameter -> known.addAll(ParameterText.references(parameter.value().text())));
    for (String name : request.parameters().given().keySet()) {
      if (!known.contains(name)) {
        throw new InvalidFlowException(
            "runnel: "
                + request.file()
                + " has no parameter \""
                + name
                + "\"; "
                + Suggestions.advice(name, known));
      }
    }
  }

  private Optional<Scalar> defaultOf(String name) {
    return Optional.ofNullable(flow.parameters().get(name)).map(Parameter::value);
  }

  private boolean resolve(String name, Location usedAt) {
    used.add(name);
    if (!values.containsKey(name)) {
      request
          .parameters()
          .find(name)
          .or(() -> fromDefault(name, usedAt))
          .ifPresent(value -> values.put(name, value));
    }
    String value = values.get(name);
    if (value != null && secretNames.contains(name)) {
      request.logs().secrets().add(value);
    }
    return value != null;
  }

  private Optional<String> fromDefault(String name, Location usedAt) {
    Parameter declared = flow.parameters().get(name);
    if (declared == null) {
      if (request.toRun()) {
        problems.add(
            usedAt,
            "missing-parameter",
            "parameter \""
                + name
                + "\" has no value; pass -p "
                + name
                + "=VALUE, set "
                + ParameterValues.variableFor(name)
                + ", or give a default under \"parameters:\"");
      }
      return Optional.empty();
    }
    if (!resolving.add(name)) {
      problems.add(
          usedAt,
          "parameter-cycle",
          "the default of \"" + name + "\" depends on itself; spell one of them out");
      return Optional.empty();
    }
    Optional<String> value = substitute(declared.value());
    resolving.remove(name);
    return declared.served()
        ? value.flatMap(folder -> serve(folder, declared.value().location()))
        : value;
  }

  private Optional<String> serve(String name, Location location) {
    Path folder = request.flowFolder().resolve(name);
    if (!Files.isDirectory(folder)) {
      problems.add(
          location,
          "invalid-value",
          folder + " is not a folder; name one, relative to the flow file");
      return Optional.empty();
    }
    return request.toRun()
        ? Optional.of(resources.add(SampleServer.start(folder)).address())
        : Optional.empty();
  }
}
