package dev.runnel.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the SQL suite through the product, where a native image may lack what Calcite reflects on.
 */
class SqlSuiteIT {
  private static final Path SUITE = Runnel.ROOT.resolve("shared-records/target/sql-suite.json");
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
  private static final Pattern FRACTION = Pattern.compile("(?<=^|\\|)-?\\d+\\.\\d+(?=$|\\|)");
  private static final MathContext TRUSTED_DIGITS = new MathContext(9);

  /** Each line of input is a query. Each gives a JSON array, or a message in quotes if it fails. */
  private static final String FLOW =
      """
      name: suite
      time-zone: ZONE
      input: take
      services:
        in:
          type: JsonTreeReader
          properties: {Schema Access Strategy: schema-text-property, Schema Text: SCHEMA}
        out:
          type: JsonRecordSetWriter
          properties: {Date Format: yyyy-MM-dd, Timestamp Format: "yyyy-MM-dd HH:mm:ss"}
      steps:
        take:
          type: EvaluateJsonPath
          properties: {Destination: flowfile-attribute, sql: $.sql}
          to: table
        table:
          type: ReplaceText
          properties:
            Replacement Strategy: Always Replace
            Evaluation Mode: Entire text
            Replacement Value: TABLE
          to: query
        query:
          type: QueryRecord
          raw-sql: true
          properties: {Record Reader: in, Record Writer: out, result: "${sql}"}
          to: {result: output, failure: report}
        report:
          type: ReplaceText
          properties:
            Replacement Strategy: Always Replace
            Evaluation Mode: Entire text
            Replacement Value: '"${error.message:escapeJson()}"'
          to: output
      """;

  @TempDir Path folder;

  @Test
  void everyQueryGivesItsExpectedRows() throws IOException {
    List<JsonNode> cases = suite().get("cases").valueStream().toList();

    List<JsonNode> results = run(cases.stream().map(each -> each.get("sql").asText()).toList());

    assertThat(results).hasSameSizeAs(cases).hasSizeGreaterThan(300);
    SoftAssertions softly = new SoftAssertions();
    for (int i = 0; i < cases.size(); i++) {
      boolean ordered = cases.get(i).get("ordered").asBoolean();
      JsonNode result = results.get(i);
      softly
          .assertThat(
              result.isArray()
                  ? comparable(result.valueStream().map(SqlSuiteIT::row), ordered)
                  : List.of(result.asText()))
          .as(cases.get(i).get("sql").asText())
          .isEqualTo(
              comparable(cases.get(i).get("rows").valueStream().map(JsonNode::asText), ordered));
    }
    softly.assertAll();
  }

  @Test
  void mistakesInAQueryAreExplained() throws IOException {
    List<JsonNode> results =
        run(
            List.of(
                "select * form flowfile",
                "select idd from flowfile",
                "select dt + b from flowfile",
                "select date '2021-02-30'"));

    assertThat(results.stream().map(JsonNode::asText))
        .satisfiesExactly(
            message -> assertThat(message).contains("column 15 of the SQL"),
            message ->
                assertThat(message).contains("Column 'idd' not found", "did you mean \"id\""),
            message -> assertThat(message).contains("Cannot apply '+'"),
            message -> assertThat(message).contains("Illegal DATE literal"));
  }

  private static JsonNode suite() throws IOException {
    assertThat(SUITE).as("the cases, which SqlSuiteTest in shared-records writes").exists();
    return JSON.readTree(SUITE.toFile());
  }

  private List<JsonNode> run(List<String> queries) throws IOException {
    JsonNode suite = suite();
    String flow =
        FLOW.replace("ZONE", suite.get("zone").toString())
            .replace("SCHEMA", suite.get("schema").toString())
            .replace("TABLE", suite.get("input").toString());
    String lines =
        queries.stream()
            .map(sql -> JSON.createObjectNode().put("sql", sql) + "\n")
            .collect(Collectors.joining());
    String output =
        Runnel.in(folder)
            .withFile("flow.yaml", flow)
            .withInput(lines)
            .run("run", "flow.yaml", "--input", "-", "--each-line")
            .success();
    return JSON.readerFor(JsonNode.class).<JsonNode>readValues(JSON.createParser(output)).readAll();
  }

  private static String row(JsonNode record) {
    return record
        .valueStream()
        .map(value -> value.isNumber() ? plain(value.decimalValue()) : value.asText())
        .collect(Collectors.joining("|"));
  }

  private static List<String> comparable(Stream<String> rows, boolean ordered) {
    Stream<String> rounded =
        rows.map(
            row ->
                FRACTION
                    .matcher(row)
                    .replaceAll(
                        number -> plain(new BigDecimal(number.group()).round(TRUSTED_DIGITS))));
    return (ordered ? rounded : rounded.sorted()).toList();
  }

  private static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }
}
