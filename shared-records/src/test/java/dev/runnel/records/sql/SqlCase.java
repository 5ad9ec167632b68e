package dev.runnel.records.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * A query on {@link SampleTable}, and the rows that it should give, each with bars between values.
 */
public record SqlCase(String sql, List<String> expected, boolean ordered) {
  /** The cases whose results were worked out by hand. */
  static List<SqlCase> examples() throws IOException {
    try (InputStream in = SqlCase.class.getResourceAsStream("examples.txt")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(line -> line.split(" => ", 2))
          .map(
              sides ->
                  new SqlCase(
                      sides[0].startsWith("select ") ? sides[0] : "select " + sides[0],
                      List.of(sides[1].split(";")),
                      true))
          .toList();
    }
  }

  @Override
  public String toString() {
    return sql;
  }
}
