package dev.runnel.engine.plan;

import dev.runnel.api.Relationship;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Questions about how the steps are connected. */
final class Graph {
  private final Map<String, Vertex> vertices;
  private final Set<List<String>> backEdges = new HashSet<>();

  Graph(Map<String, Vertex> vertices, List<String> starts) {
    this.vertices = vertices;
    Set<String> visited = new HashSet<>();
    Stream.concat(starts.stream(), vertices.keySet().stream())
        .forEach(name -> findBackEdges(name, visited, new HashSet<>()));
  }

  private void findBackEdges(String name, Set<String> visited, Set<String> path) {
    Vertex vertex = vertices.get(name);
    if (vertex == null || !visited.add(name)) {
      return;
    }
    path.add(name);
    for (String target : vertex.targetsOf(_ -> true)) {
      if (path.contains(target)) {
        backEdges.add(List.of(name, target));
      }
      findBackEdges(target, visited, path);
    }
    path.remove(name);
  }

  Map<Relationship, List<Plan.Edge>> edges(Vertex from) {
    Map<Relationship, List<Plan.Edge>> edges = new LinkedHashMap<>();
    from.targets()
        .forEach(
            (way, targets) ->
                edges.put(
                    way,
                    targets.stream()
                        .map(
                            target ->
                                new Plan.Edge(
                                    target, backEdges.contains(List.of(from.name(), target))))
                        .toList()));
    return edges;
  }

  /** The steps that could run, as SQL, the content that this one makes. */
  List<Vertex> sqlStepsFedBy(Vertex author) {
    return sqlStepsFrom(author.targetsOf(way -> !author.spec().forwards(way)));
  }

  /** The steps that could run, as SQL, the content that enters the named ones. */
  List<Vertex> sqlStepsFrom(List<String> entries) {
    List<Vertex> found = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    Deque<String> pending = new ArrayDeque<>(entries);
    for (String name = pending.poll(); name != null; name = pending.poll()) {
      Vertex vertex = vertices.get(name);
      if (vertex != null && seen.add(name)) {
        if (vertex.runsSql()) {
          found.add(vertex);
        }
        pending.addAll(vertex.targetsOf(vertex.spec()::forwards));
      }
    }
    return found;
  }
}
