package dev.runnel.engine.flow;

import dev.runnel.api.Secrets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Collects the mistakes in one flow file, so that they can all be reported at once. */
public final class Problems {
  private static final int WIDEST_EXCERPT = 160;

  // A file that does not parse has told us nothing about its secrets.
  private static final Pattern LIKELY_SECRET =
      Pattern.compile(
          "(?i)((?:password|passwd|secret|token|[-_]key|authorization)[\"']?\\s*:\\s+)(?![\"']?#\\{)\\S.*");

  private record Problem(Location location, String code, String message) {}

  private final Path file;
  private final List<String> lines;
  private final Secrets secrets;
  private final Set<Problem> found = new LinkedHashSet<>();

  public Problems(Path file, String source, Secrets secrets) {
    this.file = file;
    this.lines = source.lines().toList();
    this.secrets = secrets;
  }

  /** Adds a mistake. The message says what is wrong and, after a semicolon, what to do. */
  public void add(Location location, String code, String message) {
    found.add(new Problem(location, code, message));
  }

  public boolean isEmpty() {
    return found.isEmpty();
  }

  public InvalidFlowException report() {
    return new InvalidFlowException(
        found.stream()
            .sorted(
                Comparator.comparingInt((Problem problem) -> problem.location().line())
                    .thenComparingInt(problem -> problem.location().column()))
            .map(this::render)
            .collect(Collectors.joining("\n")));
  }

  String line(int index) {
    return index < lines.size() ? lines.get(index) : "";
  }

  private String render(Problem problem) {
    Location at = problem.location();
    String message = secrets.redact(problem.message());
    int advice = message.lastIndexOf("; ");
    return file
        + ":"
        + (at.line() + 1)
        + ":"
        + (at.column() + 1)
        + ": error["
        + problem.code()
        + "]: "
        + (advice < 0 ? message : message.substring(0, advice))
        + excerpt(at)
        + (advice < 0 ? "" : "\n  " + message.substring(advice + 2));
  }

  private String excerpt(Location at) {
    String line =
        LIKELY_SECRET.matcher(secrets.redact(line(at.line()))).replaceAll("$1" + Secrets.MASK);
    if (line.isBlank() || line.length() > WIDEST_EXCERPT) {
      return "";
    }
    int[] points = line.codePoints().toArray();
    int start = Math.min(at.column(), points.length);
    int end = Math.min(start + at.length(), points.length);
    return String.format(Locale.ROOT, "\n%5d | %s\n      | ", at.line() + 1, line)
        + " ".repeat(width(points, 0, start))
        + "^".repeat(Math.max(1, width(points, start, end)));
  }

  private static int width(int[] points, int from, int to) {
    return Arrays.stream(points, from, to)
        .map(point -> Character.isIdeographic(point) ? 2 : 1)
        .sum();
  }
}
