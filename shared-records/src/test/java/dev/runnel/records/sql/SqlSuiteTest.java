package dev.runnel.records.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the examples and the generated queries, and saves them for the tests of the executable. */
class SqlSuiteTest {
  private static final Table TABLE = Results.table(SampleTable.SCHEMA, SampleTable.ROWS);
  private static final List<SqlCase> CASES = new ArrayList<>();

  @BeforeAll
  static void generate() throws IOException, SQLException {
    CASES.addAll(SqlCase.examples());
    CASES.addAll(SqlCase.generated(Long.getLong("sql.seed", 1)));
    ObjectNode suite = JsonNodeFactory.instance.objectNode();
    suite
        .put("zone", Results.ZONE.getId())
        .put("schema", SampleTable.AVRO_SCHEMA)
        .put("input", SampleTable.json());
    ArrayNode cases = suite.putArray("cases");
    for (SqlCase each : CASES) {
      each.expected()
          .forEach(
              cases
                      .addObject()
                      .put("sql", each.sql())
                      .put("ordered", each.ordered())
                      .putArray("rows")
                  ::add);
    }
    Files.writeString(Path.of("target", "sql-suite.json"), suite.toString());
  }

  static List<SqlCase> cases() {
    return CASES;
  }

  @ParameterizedTest
  @MethodSource("cases")
  void givesTheExpectedRows(SqlCase query) throws IOException {
    assertThat(query.comparable(Results.of(query.sql(), TABLE)))
        .as(query.sql())
        .isEqualTo(query.comparable(query.expected()));
  }

  @Test
  void neverReachesJanino() throws Exception {
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      path.add(Path.of(entry).toUri().toURL());
    }
    List<String> refused = new ArrayList<>();
    try (URLClassLoader loader =
        new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.startsWith("org.codehaus.janino.")
                || name.endsWith(".CompilerFactoryFactory")) {
              refused.add(name);
              throw new ClassNotFoundException(name);
            }
            return super.findClass(name);
          }
        }) {
      Object counted =
          loader
              .loadClass(RowCounter.class.getName())
              .getMethod("count", List.class)
              .invoke(null, CASES.stream().map(SqlCase::sql).toList());

      assertThat(counted).isEqualTo(CASES.stream().mapToInt(each -> each.expected().size()).sum());
      assertThat(refused).isEmpty();
    }
  }

  /** Runs inside the class loader that has no Janino. */
  public static final class RowCounter {
    private RowCounter() {}

    public static int count(List<String> queries) throws IOException {
      int rows = 0;
      for (String sql : queries) {
        rows += Results.of(sql, Results.table(SampleTable.SCHEMA, SampleTable.ROWS)).size();
      }
      return rows;
    }
  }
}
