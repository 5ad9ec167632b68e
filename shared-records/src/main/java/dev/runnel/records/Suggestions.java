package dev.runnel.records;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Turns a misspelt name into advice. */
public final class Suggestions {
  private static final int LONGEST_LIST = 12;

  private Suggestions() {}

  /** Names the nearest candidate or, if none is near, lists them. */
  public static String advice(String typed, Collection<String> candidates) {
    Optional<String> closest = closest(typed, candidates);
    if (closest.isPresent()) {
      return "did you mean \"" + closest.get() + "\"?";
    }
    if (candidates.isEmpty()) {
      return "there are none to choose from";
    }
    return candidates.stream()
        .limit(LONGEST_LIST)
        .collect(
            Collectors.joining(
                "\", \"", "choose from \"", candidates.size() > LONGEST_LIST ? "\"..." : "\""));
  }

  public static Optional<String> closest(String typed, Collection<String> candidates) {
    LevenshteinDistance distance = new LevenshteinDistance(Math.clamp(typed.length() / 3, 2, 5));
    String lower = typed.toLowerCase(Locale.ROOT);
    Function<String, Integer> edits = name -> distance.apply(lower, name.toLowerCase(Locale.ROOT));
    return candidates.stream()
        .filter(name -> edits.apply(name) >= 0)
        .min(Comparator.comparing(edits));
  }
}
