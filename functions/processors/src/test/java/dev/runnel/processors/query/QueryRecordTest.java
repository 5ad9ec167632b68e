package dev.runnel.processors.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.Attributes;
import dev.runnel.api.record.RecordReader;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import dev.runnel.processors.format.csv.CsvReader;
import dev.runnel.processors.format.csv.CsvRecordSetWriter;
import dev.runnel.processors.format.json.JsonRecordSetWriter;
import dev.runnel.processors.format.json.JsonTreeReader;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.stream.RecordStream;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryRecordTest {
  private static final String PEOPLE = "name,age,city\nAl,34,Xi'an\nBo,3,北京\nCy,51,北京\n";
  private static final String NESTED =
      """
      {"name": "Al", "home": {"zip": "1", "floor": 5}, "mixed": 1, "places": [{"label": "home", "zip": "9"}, {"label": "work", "zip": "8"}]}
      {"name": "Bo", "home": null, "mixed": "x", "places": [{"label": "home", "zip": "7"}]}
      """;

  private static StepTester step(String queries) {
    return StepTester.of(QueryRecord.SPEC, "Record Reader: in\nRecord Writer: out\n" + queries)
        .service("in", CsvReader.SPEC, "")
        .service("out", CsvRecordSetWriter.SPEC, "Include Header Line: false");
  }

  private static StepTester onJson(String sql) {
    return step("q: >-\n  " + sql)
        .service("in", JsonTreeReader.SPEC, "")
        .service("out", JsonRecordSetWriter.SPEC, "");
  }

  @Test
  void sendsTheResultAndTheOriginal() throws IOException {
    Outcome outcome = step("adults: select AGE, name from FlowFile where age > 17").run(PEOPLE);

    assertThat(outcome.text("adults")).isEqualTo("34,Al\n51,Cy\n");
    assertThat(outcome.only("adults").attributes().toMap())
        .containsAllEntriesOf(
            Map.of("record.count", "2", "mime.type", "text/csv", "QueryRecord.Route", "adults"));
    assertThat(outcome.text("original")).isEqualTo(PEOPLE);
  }

  @Test
  void runsTheAlarmQueryAsItsAuthorPrintedIt() throws IOException {
    StepTester step =
        onJson(
            """
            select '1-0-' || cast(chrono as char) || '-' || name as id, '1' as project_id, \
            description as type, alarmLevel as "level", description as content, \
            case alarmState when 0 then 0 else 1 end as is_solved, \
            userComment as "result", ts as start_ts, \
            ts as remote_time, name as device_names, threshold, numParam as realtime_value from FLOWFILE\
            """);
    String alarm =
        """
        {"chrono": 132743569098900000, "name": "O2", "description": "氧气", "alarmLevel": 0, "alarmState": 2,
         "userComment": null, "ts": "today", "threshold": 1.5, "numParam": null}
        """;

    assertThat(step.run(alarm).text("q"))
        .isEqualTo(
            """
            [{"id":"1-0-132743569098900000-O2","project_id":"1","type":"氧气","level":0,"content":"氧气",\
            "is_solved":1,"result":null,"start_ts":"today","remote_time":"today","device_names":"O2",\
            "threshold":1.5,"realtime_value":null}]\
            """);
  }

  @Test
  void keepsEachValueUnderItsOwnName() throws IOException {
    assertThat(
            onJson("select b, a from flowfile union all select b, a + 1 from flowfile")
                .run("{\"a\": 1, \"b\": \"x\"}")
                .text("q"))
        .isEqualTo("[{\"b\":\"x\",\"a\":1},{\"b\":\"x\",\"a\":2}]");
  }

  @Test
  void readsDatesInTheFlowsZone() throws IOException {
    StepTester step =
        step("""
            q: >-
              select unix_timestamp(t), current_date = date '2024-03-11',
                timestampdiff(hour, cast(t as timestamp), date_add(t, interval 1 day)) from flowfile
            """)
            .clock(
                Clock.fixed(Instant.parse("2024-03-12T01:00:00Z"), ZoneId.of("America/New_York")));

    assertThat(step.run("t\n2024-03-09 12:00:00\n").text("q")).isEqualTo("1710003600,true,23\n");
  }

  @Test
  void bindsExpressionsAsValues() throws IOException {
    StepTester step =
        step(
            "q: select ${column}, '${city}', ${age} + 1 from flowfile where city = '${city}' and age > ${age} limit ${n}");
    Map<String, String> usual = Map.of("column", "name", "city", "Xi'an", "age", "1.5", "n", "1");
    BiFunction<String, String, Map<String, String>> with =
        (name, value) -> Attributes.of(usual).with(name, value).toMap();

    assertThat(step.run(PEOPLE, usual).text("q")).isEqualTo("Al,Xi'an,2.5\n");
    assertThat(step.run(PEOPLE, with.apply("age", "7")).text("q")).isEqualTo("Al,Xi'an,8\n");
    assertThat(step.run(PEOPLE, with.apply("age", "NULL")).text("q")).isEmpty();
    assertThat(step.run(PEOPLE, with.apply("city", "x' or 'a'='a")).text("q")).isEmpty();
    assertThat(step.run(PEOPLE, with.apply("age", "1 or true")).relationships())
        .containsExactly("failure");
  }

  @Test
  void takesAWholeQueryFromAnAttributeOnlyIfAllowed() throws IOException {
    assertThatThrownBy(step("q: ${sql}")::step).hasMessageContaining("raw-sql");
    assertThat(
            step("q: ${sql}")
                .allowingRawSql()
                .run(PEOPLE, Map.of("sql", "select max(age) from flowfile"))
                .text("q"))
        .isEqualTo("51\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          q: select * form flowfile | at line 1, column 15 of the SQL
          q: select level, value from flowfile where age > ${age} | put a name that is also a keyword in double quotes
          q: select uper(name) from flowfile | there is no function uper
          q: delete from flowfile | write a SELECT
          q: select ? from flowfile | a ? that nothing fills
          original: select 1 | give the query another name
          """)
  void findsMistakesAtLoad(String property, String message) {
    assertThatThrownBy(step(property)::step)
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(message);
  }

  @Test
  void plansAnewForAnotherSchema() throws IOException {
    StepTester step = step("q: select a from flowfile");

    assertThat(step.run("a,b\n1,2\n").text("q")).isEqualTo("1\n");
    assertThat(step.run("b,a\n1,x\n").text("q")).isEqualTo("x\n");
    assertThat(step.run("b\n1\n").only("failure").attribute("error.code"))
        .isEqualTo("invalid-query");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select a from flowfile limit 1",
        "select 1",
        "select exists (select 1 from flowfile)"
      })
  void readsToTheEndWhateverTheQueryNeeds(String sql) throws IOException {
    StepTester step =
        step("q: " + sql)
            .service("in", CsvReader.SPEC, "Schema Access Strategy: csv-header-derived");

    assertThat(
            step.run("a\n" + "1\n".repeat(2_000_000) + "1,2\n")
                .only("failure")
                .attribute("error.line"))
        .isEqualTo("2000002");
  }

  @Test
  void severalQueriesReadTheInputOnceAndOnlyTheFieldsThatTheyName() throws IOException {
    Schema schema =
        Schema.of(
            Stream.of("a", "b", "c")
                .map(name -> Field.optional(name, DataType.Scalar.INT))
                .toList());
    List<List<String>> reads = new ArrayList<>();
    RecordReader reader =
        (_, wanted) -> {
          reads.add(schema.fieldNames().stream().filter(wanted).toList());
          return RecordStream.of(schema, List.of(new Object[] {1, 2, 3}, new Object[] {4, 5, 6}));
        };

    Outcome outcome =
        step("""
            small: select a from flowfile where a < 2
            none: select a from flowfile where a < 0
            total: select sum(B), count(*) from flowfile
            Include Zero Record FlowFiles: false
            """)
            .service("in", reader)
            .run("");

    assertThat(reads).containsExactly(List.of("a", "b"));
    assertThat(outcome.relationships()).containsExactly("small", "total", "original");
    assertThat(outcome.text("small")).isEqualTo("1\n");
    assertThat(outcome.text("total")).isEqualTo("7,2\n");
  }

  @Test
  void sendsNothingElseIfAnyQueryFails() throws IOException {
    Outcome outcome =
        step("good: select * from flowfile\nbad: select max(1 / (age - 3)) from flowfile")
            .run(PEOPLE);

    assertThat(outcome.relationships()).containsExactly("failure");
    assertThat(outcome.text("failure")).isEqualTo(PEOPLE);
    assertThat(outcome.only("failure").attribute("error.line")).isEqualTo("3");
  }

  @Test
  void sendsAnEmptyResultUnlessToldNotTo() throws IOException {
    String query = "q: select * from flowfile where age > 99\n";

    assertThat(step(query).run(PEOPLE).only("q").attribute("record.count")).isEqualTo("0");
    assertThat(step(query + "Include Zero Record FlowFiles: false").run(PEOPLE).relationships())
        .containsExactly("original");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          select rpath(home, '/floor') v from flowfile | [{"v":5},{"v":null}]
          select rpath(places, '/zip') v from flowfile | [{"v":["9","8"]},{"v":"7"}]
          select rpath_string(places, '/zip[../label = "work"]') v from flowfile | [{"v":"8"},{"v":null}]
          select name from flowfile where rpath(home, '/zip') = '1' and rpath(home, '/floor') + 1 > 5 | [{"name":"Al"}]
          select rpath_int(home, '/zip') v, rpath(home, '/no') w from flowfile limit 1 | [{"v":1,"w":null}]
          select home.zip, places[2].label v from flowfile | [{"zip":"1","v":"work"},{"zip":null,"v":null}]
          select home, mixed from flowfile order by mixed | [{"home":{"zip":"1","floor":5},"mixed":1},{"home":null,"mixed":"x"}]
          select name, p.zip from flowfile, unnest(places) p where p.label = 'home' | [{"name":"Al","zip":"9"},{"name":"Bo","zip":"7"}]
          """)
  void looksInsideNestedRecords(String sql, String json) throws IOException {
    assertThat(onJson(sql).run(NESTED).text("q")).isEqualTo(json);
  }

  @Test
  void aTypedPathMustSelectOneValue() throws IOException {
    assertThat(
            onJson("select rpath_string(places, '/zip') from flowfile")
                .run(NESTED)
                .only("failure")
                .attribute("error.code"))
        .isEqualTo("not-scalar");
  }
}
