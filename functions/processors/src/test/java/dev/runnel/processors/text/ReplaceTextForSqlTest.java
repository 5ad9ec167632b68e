package dev.runnel.processors.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.FlowFile;
import dev.runnel.api.content.SqlContent;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.testing.StepTester;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplaceTextForSqlTest {
  private static final String TEMPLATE = "Replacement Value: INSERT INTO t VALUES ('${city}')";
  private static final String TO_UPSERT =
      "Replacement Strategy: Literal Replace\nSearch Value: INSERT\nReplacement Value: UPSERT";
  private static final Map<String, String> CITY = Map.of("city", "Xi'an");

  private static StepTester step(String properties) {
    return StepTester.of(ReplaceText.SPEC, properties);
  }

  private static FlowFile bound(FlowFile made) {
    return ((SqlContent) made.content()).bind(made);
  }

  private static Map<String, String> arguments(FlowFile flowFile) {
    return new TreeMap<>(flowFile.attributes().toMap()).subMap("sql.", "sql/");
  }

  @Test
  void readsAsPlainTextUntilItIsBound() throws IOException {
    FlowFile made = step(TEMPLATE).feedingSql().run("{\n}\n", CITY).only("success");

    assertThat(made.content().text()).isEqualTo("INSERT INTO t VALUES ('Xi'an')");
    assertThat(arguments(made)).isEmpty();
    assertThat(bound(made).content().text()).isEqualTo("INSERT INTO t VALUES (?)");
    assertThat(arguments(bound(made)))
        .isEqualTo(Map.of("sql.args.1.type", "12", "sql.args.1.value", "Xi'an"));
  }

  @Test
  void renumbersTheUsersArgumentsAndClearsStaleOnes() throws IOException {
    Map<String, String> attributes =
        Map.of(
            "n", "7",
            "sql.args.1.type", "91",
            "sql.args.1.value", "2024",
            "sql.args.1.format", "yyyy",
            "sql.args.9.value", "stale");

    FlowFile made =
        step("Replacement Value: CALL p(${n}, ?)").feedingSql().run("", attributes).only("success");

    assertThat(arguments(bound(made)))
        .isEqualTo(
            Map.of(
                "sql.args.1.type", "4",
                "sql.args.1.value", "7",
                "sql.args.2.type", "91",
                "sql.args.2.value", "2024",
                "sql.args.2.format", "yyyy"));
  }

  @Test
  void givesBothFormsTheSameRandomValue() throws IOException {
    FlowFile made =
        step("Replacement Value: SELECT '${UUID()}'").feedingSql().run("").only("success");

    assertThat(made.content().text())
        .isEqualTo("SELECT '" + bound(made).attribute("sql.args.1.value") + "'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"DELETE FROM t WHERE n = ${city}", "DELETE FROM ${city}", "CALL p(?)"})
  void failsWithTheOriginalContentWhenAValueDoesNotFit(String template) throws IOException {
    assertThat(step("Replacement Value: " + template).feedingSql().run("{}", CITY).text("failure"))
        .isEqualTo("{}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Replacement Value: INSERT INTO t VALUES ('$1')",
        "Replacement Value: INSERT INTO t VALUES ('${'$1':trim()}')",
        "Replacement Value: ${city}",
        "Search Value: CITY\nReplacement Value: ${city}",
        "Replacement Strategy: Literal Replace\nSearch Value: CITY\nReplacement Value: ${city}",
        "Replacement Strategy: Append\nReplacement Value: WHERE a = '${city}'",
        "Replacement Strategy: Surround\nText to Append: WHERE a = '${city}'",
        "Replacement Strategy: Substitute Variables",
        "Evaluation Mode: Line-by-Line\n" + TEMPLATE
      })
  void refusesToWriteAValueIntoSqlUnlessRawSqlIsAllowed(String properties) throws IOException {
    assertThatThrownBy(step(properties).feedingSql()::step)
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("cannot be bound");
    assertThat(step(properties).feedingSql().allowingRawSql().run("CITY", CITY).relationships())
        .containsExactly("success");
  }

  @Test
  void editsSqlThatCameAsContent() throws IOException {
    assertThat(step(TO_UPSERT).feedingSql().run("INSERT INTO t VALUES (?)").text("success"))
        .isEqualTo("UPSERT INTO t VALUES (?)");
  }

  @Test
  void failsToEditSqlThatAnEarlierStepWroteValuesInto() throws IOException {
    FlowFile bindable = step(TEMPLATE).feedingSql().run("", CITY).only("success");
    FlowFile plain = step(TEMPLATE).run("", CITY).only("success");
    FlowFile editedOnce = step(TO_UPSERT).run(plain).only("success");

    assertThat(step(TO_UPSERT).feedingSql().run(bindable, plain, editedOnce).all("failure"))
        .extracting(failed -> failed.attribute("error.code"))
        .containsExactly("unbound-sql", "unbound-sql", "unbound-sql");
  }
}
