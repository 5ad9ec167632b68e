package dev.runnel.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineIT {
  static final String CITY_FLOW =
      """
      name: city
      input: extract
      steps:
        extract:
          type: EvaluateJsonPath
          properties:
            Destination: flowfile-attribute
            city: $.city
          to: format
        format:
          type: ReplaceText
          properties:
            Replacement Value: "${greeting}${city};"
          to: output
      """;

  private Runnel runnel;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    runnel = Runnel.in(folder).withFile("flow.yaml", CITY_FLOW);
  }

  @Test
  void feedsFilesAndStandardInputInOrderWhateverTheLocale() throws IOException {
    runnel
        .withFile("城市.json", "\uFEFF{\"city\": \"北京\"}")
        .withInput("{\"city\": \"西安\"}")
        .withEnvironment("LC_ALL", "C");

    assertThat(
            runnel
                .run("run", "flow.yaml", "--input", "城市.json", "--input", "-", "-a", "greeting=你好")
                .success())
        .isEqualTo("你好北京;你好西安;");
  }

  @Test
  void keepsTheInputOrderAcrossThreads() throws IOException {
    List<String> numbers = IntStream.range(0, 30_000).mapToObj(Integer::toString).toList();
    runnel
        .withFile("flow.yaml", CITY_FLOW.replace("    to: ", "    concurrency: 8\n    to: "))
        .withInput(
            numbers.stream().map(n -> "{\"city\": " + n + "}\r\n").collect(Collectors.joining()));

    assertThat(runnel.run("run", "flow.yaml", "--input", "-", "--each-line").success())
        .isEqualTo(String.join(";", numbers) + ";");
  }

  @Test
  void deadLettersAMalformedLineWholeAndSaysWhere() throws IOException {
    Runnel.Result result =
        runnel
            .withFile("in.json", "{\"city\": 1}\n{\"city\": \n\n{\"city\": 3}\n\n")
            .run("run", "flow.yaml", "--input", "in.json", "--each-line");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEqualTo("1;3;");
    assertThat(result.err()).contains("extract: in.json:2:", "1 FlowFile was dead-lettered");
    assertThat(runnel.deadLetters()).singleElement().asString().endsWith("\n{\"city\": ");
  }

  @Test
  void writesNothingOfAFileWhoseLastRecordIsBad() throws IOException {
    runnel
        .withFile("good.csv", "a,b\n1,2\n")
        .withFile("bad.csv", "a,b\n" + "3,4\n".repeat(500_000) + "5,6,7\n")
        .withFile(
            "convert.yaml",
            """
      input: first
      services:
        read: {type: CSVReader, properties: {Schema Access Strategy: csv-header-derived}}
        avro-out: {type: AvroRecordSetWriter}
        avro-in: {type: AvroReader}
        write: {type: CSVRecordSetWriter}
      steps:
        first: {type: ConvertRecord, properties: {Record Reader: read, Record Writer: avro-out}, to: second}
        second: {type: ConvertRecord, properties: {Record Reader: avro-in, Record Writer: write}, to: output}
      """);

    Runnel.Result result =
        runnel.run("run", "convert.yaml", "--input", "good.csv", "bad.csv", "good.csv");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEqualTo("a,b\n1,2\n".repeat(2));
    assertThat(result.err()).contains("first: bad.csv: line 500002");
  }

  @Test
  void reportsEveryMistakeInAFlowAndExitsWith2() throws IOException {
    runnel.withFile(
        "wrong.yaml",
        CITY_FLOW
            .replace("Replacement Value", "Replacment Value")
            .replace("to: format", "to: formt")
            .replace("$.city", "$.["));

    for (List<String> command :
        List.of(
            List.of("validate", "flow.yaml", "wrong.yaml"),
            List.of("run", "wrong.yaml", "--input", "-"))) {
      Runnel.Result result = runnel.run(command.toArray(String[]::new));

      assertThat(result.status()).isEqualTo(2);
      assertThat(result.err())
          .contains(
              "wrong.yaml:8:13: error[invalid-value]",
              "did you mean \"format\"?",
              "did you mean \"Replacement Value\"?")
          .doesNotContain("Exception");
    }
  }

  @Test
  void refusesAWrongCommandInOneLine() throws IOException {
    Map.of(
            List.of("run", "absent.yaml"), "absent.yaml does not exist",
            List.of("run", "flow.yaml", "--input", "absent.json"), "absent.json does not exist",
            List.of("run", "flow.yaml", "--once"), "--input",
            List.of("describe", "InvokeHTP"), "did you mean \"InvokeHTTP\"?")
        .forEach(
            (command, message) -> {
              try {
                Runnel.Result result = runnel.run(command.toArray(String[]::new));
                assertThat(result.status()).isEqualTo(2);
                assertThat(result.err()).contains(message).hasLineCount(1);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }

  @Test
  void validatesEveryExampleAndBenchmark() throws IOException {
    try (Stream<Path> examples = Files.walk(Runnel.ROOT.resolve("examples"));
        Stream<Path> benchmarks = Files.walk(Runnel.ROOT.resolve("bench"))) {
      List<String> flows =
          Stream.concat(examples, benchmarks)
              .map(Path::toString)
              .filter(name -> name.endsWith(".yaml"))
              .toList();

      assertThat(
              runnel
                  .run(Stream.concat(Stream.of("validate"), flows.stream()).toArray(String[]::new))
                  .success())
          .hasLineCount(flows.size());
    }
  }

  @Test
  void evaluatesExpressions() throws IOException {
    assertThat(runnel.run("eval", "-a", "x=a=b", "${x:toUpper()}").success()).isEqualTo("A=B\n");

    Runnel.Result lines =
        runnel
            .withInput(
                """
        ${literal(0):format('EEE yyyy-MM-dd HH:mm', 'Asia/Shanghai')}
        ${x:nope()}
        ${literal(2):toDecimal():math('pow', 3)}
        ${literal('{"a":[1,2]}'):jsonPath('$.a[?(@ > 1)]')} ${literal('{"a":[1,2]}'):jsonPath('$.a.length()')}
        ${literal('<é>'):escapeHtml4()} ${literal('a'):hash('MD5')}
        """)
            .run("eval");
    assertThat(lines.status()).isEqualTo(1);
    assertThat(lines.out().lines().map(line -> line.startsWith("error: ") ? "error" : line))
        .containsExactly(
            "Thu 1970-01-01 08:00",
            "error",
            "8.0",
            "2 2",
            "&lt;&eacute;&gt; 0cc175b9c0f1b6a831c399e269772661");
  }

  @Test
  void readsTheEnvironmentInExpressionsButNotItsSecrets() throws IOException {
    runnel.withEnvironment("REGION", "north").withEnvironment("RUNNEL_PARAM_KEY", "hunter2");

    assertThat(runnel.run("eval", "${REGION}/${RUNNEL_PARAM_KEY}").success()).isEqualTo("north/\n");
  }

  @Test
  void describesEveryType() throws IOException {
    List<String> types = runnel.run("describe").success().lines().toList();

    assertThat(types).contains("InvokeHTTP", "PutSQL", "DBCPConnectionPool");
    assertThat(
            runnel
                .run(Stream.concat(Stream.of("describe"), types.stream()).toArray(String[]::new))
                .success())
        .contains("also named Remote URL", "Has no effect.");
  }

  @Test
  void runsOnAScheduleUntilSigtermAndKeepsItsState() throws IOException {
    runnel.withFile(
        "count.yaml",
        """
        steps:
          tick: {type: GenerateFlowFile, schedule: "* * * * * ?", to: count}
          count:
            type: UpdateAttribute
            properties:
              Store State: Store state locally
              Stateful Variables Initial Value: 0
              n: ${getStateValue('n'):plus(1)}
            to: show
          show: {type: ReplaceText, properties: {Replacement Value: "${n}\\n"}, to: output}
        """);

    try (Runnel.Running running = runnel.start("run", "count.yaml")) {
      running.awaitUntil(() -> running.out().contains("2\n"));
      long ticks = running.terminate().success().lines().count();

      assertThat(runnel.run("run", "count.yaml", "--once").success()).isEqualTo((ticks + 1) + "\n");
    }
  }
}
