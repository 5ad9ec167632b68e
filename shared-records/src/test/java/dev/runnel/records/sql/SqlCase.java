package dev.runnel.records.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * A query on {@link SampleTable}, and the rows that it should give, each with bars between values.
 */
public record SqlCase(String sql, List<String> expected, boolean ordered) {
  /** The cases that come with their results. */
  public static List<SqlCase> examples() throws IOException {
    return lines("examples.txt").stream()
        .map(line -> line.split(" => ", 2))
        .map(
            sides ->
                new SqlCase(
                    sides[0].startsWith("select ") ? sides[0] : "select " + sides[0],
                    List.of(sides[1].split(";", -1)),
                    true))
        .toList();
  }

  /** Generated queries, with the results of stock Calcite. */
  public static List<SqlCase> generated(long seed) throws IOException, SQLException {
    List<SqlCase> cases = new ArrayList<>();
    try (StockCalcite oracle = new StockCalcite()) {
      for (String sql : new QueryGenerator(seed).queries()) {
        cases.add(
            new SqlCase(
                sql,
                oracle.rows(sql),
                sql.replaceAll("(over|group) \\(.*\\)", "").contains("order by")));
      }
    }
    return cases;
  }

  static List<String> lines(String resource) throws IOException {
    try (InputStream in = SqlCase.class.getResourceAsStream(resource)) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .toList();
    }
  }

  /** The rows in the form in which they are compared. */
  List<String> comparable(List<String> rows) {
    List<String> rounded = Results.rounded(rows);
    return ordered ? rounded : rounded.stream().sorted().toList();
  }

  @Override
  public String toString() {
    return sql;
  }
}
