package dev.runnel.api.testing;

import dev.runnel.api.FlowFile;
import dev.runnel.api.Output;
import dev.runnel.api.Relationship;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a step sent, by relationship. */
public final class Outcome {
  private final Map<String, List<FlowFile>> sent = new LinkedHashMap<>();
  private final List<Output.Action> acknowledgements = new ArrayList<>();

  Outcome() {}

  void add(Relationship relationship, FlowFile flowFile) {
    sent.computeIfAbsent(relationship.name(), _ -> new ArrayList<>()).add(flowFile);
  }

  void add(Output.Action acknowledgement) {
    acknowledgements.add(acknowledgement);
  }

  /** The relationships that got anything. */
  public Set<String> relationships() {
    return sent.keySet();
  }

  public List<FlowFile> all(String relationship) {
    return sent.getOrDefault(relationship, List.of());
  }

  /** The one FlowFile on the relationship; fails the test if there are more or none. */
  public FlowFile only(String relationship) {
    if (all(relationship).size() != 1) {
      throw new AssertionError(
          "expected one FlowFile on \"" + relationship + "\", but got " + sent);
    }
    return all(relationship).getFirst();
  }

  /** The content of {@link #only}, as UTF-8 text. */
  public String text(String relationship) {
    return textOf(only(relationship));
  }

  public List<String> texts(String relationship) {
    return all(relationship).stream().map(Outcome::textOf).toList();
  }

  private static String textOf(FlowFile flowFile) {
    try {
      return flowFile.content().text();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs what the step wanted done once its data was safe. */
  public Outcome acknowledge() throws IOException {
    for (Output.Action action : acknowledgements) {
      action.run();
    }
    acknowledgements.clear();
    return this;
  }
}
