package dev.runnel.engine.flow;

import dev.runnel.records.Suggestions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads YAML as text, mappings and lists, and reports whatever has another shape than expected. */
final class YamlNodes {
  private final Problems problems;

  YamlNodes(Problems problems) {
    this.problems = problems;
  }

  @Nullable Node parse(String source) {
    LoaderOptions options = new LoaderOptions();
    options.setMergeOnCompose(true);
    options.setMaxAliasesForCollections(1000);
    try {
      return new Composer(
              new ParserImpl(new StreamReader(source), options), new Resolver(), options)
          .getSingleNode();
    } catch (MarkedYAMLException e) {
      Mark mark = e.getProblemMark();
      String context =
          e.getContextMark() == null
              ? ""
              : " " + e.getContext() + " from line " + (e.getContextMark().getLine() + 1);
      problems.add(
          new Location(mark.getLine(), mark.getColumn(), 1),
          "yaml-syntax",
          e.getProblem()
              + context
              + "; indent with spaces, and quote a value that holds \": \" or starts with a symbol");
    } catch (YAMLException e) {
      problems.add(Location.START, "yaml-syntax", String.valueOf(e.getMessage()));
    }
    throw problems.report();
  }

  /** The entries of a mapping. Nothing at all counts as an empty one. */
  Map<Scalar, Node> mapping(@Nullable Node node, String what) {
    Map<Scalar, Node> entries = new LinkedHashMap<>();
    if (node instanceof MappingNode mapping) {
      Set<String> seen = new HashSet<>();
      for (NodeTuple entry : mapping.getValue()) {
        scalar(entry.getKeyNode(), "a key")
            .ifPresent(
                key -> {
                  if (seen.add(key.text())) {
                    entries.put(key, entry.getValueNode());
                  } else {
                    problems.add(
                        key.location(),
                        "repeated-key",
                        "\""
                            + key.text()
                            + "\" appears twice in "
                            + what
                            + "; rename or remove one");
                  }
                });
      }
    } else if (node != null && !isNothing(node)) {
      problems.add(
          location(node),
          "wrong-shape",
          what + " must be a mapping; write indented \"name: value\" lines under it");
    }
    return entries;
  }

  /** The entries of a mapping that takes only certain keys. */
  Map<String, Node> fields(@Nullable Node node, String what, List<String> allowed) {
    Map<String, Node> fields = new HashMap<>();
    mapping(node, what)
        .forEach(
            (key, value) -> {
              if (allowed.contains(key.text())) {
                fields.put(key.text(), value);
              } else {
                problems.add(
                    key.location(),
                    "unknown-key",
                    what
                        + " has no key \""
                        + key.text()
                        + "\"; "
                        + Suggestions.advice(key.text(), allowed));
              }
            });
    return fields;
  }

  Optional<Scalar> scalar(@Nullable Node node, String what) {
    if (node instanceof ScalarNode scalar) {
      if (scalar.isPlain()) {
        refuseParameterAsComment(scalar.getEndMark());
      }
      return Optional.of(new Scalar(scalar.getValue(), location(node)));
    }
    if (node != null) {
      problems.add(
          location(node), "wrong-shape", what + " must be text; quote it if it starts with { or [");
    }
    return Optional.empty();
  }

  /** A list of texts, or a single one. */
  List<Scalar> scalars(@Nullable Node node, String what) {
    List<Node> items =
        node instanceof SequenceNode list
            ? list.getValue()
            : node == null || isNothing(node) ? List.of() : List.of(node);
    return items.stream().flatMap(item -> scalar(item, what).stream()).toList();
  }

  /** To YAML, an unquoted parameter reference is a comment, which would silently cut the value. */
  private void refuseParameterAsComment(Mark end) {
    int[] line = problems.line(end.getLine()).codePoints().toArray();
    int from = Math.min(end.getColumn(), line.length);
    String rest = new String(line, from, line.length - from);
    if (rest.stripLeading().startsWith("#{")) {
      problems.add(
          new Location(end.getLine(), from + rest.indexOf('#'), rest.strip().length()),
          "unquoted-parameter",
          "YAML takes this for a comment; put the whole value in double quotes");
    }
  }

  private static boolean isNothing(Node node) {
    return node instanceof ScalarNode scalar && scalar.getValue().isEmpty();
  }

  static Location location(Node node) {
    Mark start = node.getStartMark();
    Mark end = node.getEndMark();
    return new Location(
        start.getLine(),
        start.getColumn(),
        end.getLine() == start.getLine() ? end.getColumn() - start.getColumn() : 1);
  }
}
