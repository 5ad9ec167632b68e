package dev.runnel.records.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.records.schema.Schema;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesTest {
  static List<SqlCase> examples() throws IOException {
    return SqlCase.examples();
  }

  @ParameterizedTest
  @MethodSource("examples")
  void givesTheResultWorkedOutByHand(SqlCase example) throws IOException {
    assertThat(Results.of(example.sql(), Results.table(Schema.of(List.of()), List.of())))
        .as(example.sql())
        .isEqualTo(example.expected());
  }
}
