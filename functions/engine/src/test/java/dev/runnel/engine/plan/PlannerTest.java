package dev.runnel.engine.plan;

import static dev.runnel.engine.Flows.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.runnel.api.content.Content;
import dev.runnel.api.spec.Property;
import dev.runnel.engine.Flows;
import dev.runnel.engine.flow.InvalidFlowException;
import dev.runnel.records.expression.Expression;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlannerTest {
  private static final Property<Expression> TEXT =
      Property.expression("Replacement Value").alsoNamed("Old Name");
  private static final Property<Integer> SIZE = Property.integer("Size", 1).withDefault("1");
  private static final Property<Optional<String>> PASSWORD =
      Property.text("Password").sensitive().optional();
  private static final Property<Optional<String>> URL =
      Property.text("URL").acceptingSecrets().optional();

  private Path folder;
  private Flows flows;

  @BeforeEach
  void setUp(@TempDir Path temporary) {
    folder = temporary;
    flows =
        new Flows(folder)
            .add(
                Flows.spec("Say")
                    .properties(TEXT, SIZE, PASSWORD, URL)
                    .build(
                        config -> {
                          Expression text = config.get(TEXT);
                          Optional<String> url = config.get(URL);
                          return (input, output) -> {
                            url.ifPresent(config.host().log()::info);
                            output.send(
                                SUCCESS,
                                input.withContent(Content.of(text.evaluate(input.attributes()))));
                          };
                        }));
  }

  private String report(String yaml) {
    return catchThrowableOfType(InvalidFlowException.class, () -> flows.plan(yaml, true))
        .getMessage()
        .replace(folder + "/", "");
  }

  private List<String> say(String header, String properties) throws IOException {
    return flows.run(
            header
                + "\ninput: say\nsteps:\n  say:\n    type: Say\n    to: output\n    properties:\n"
                + properties.indent(6),
            "")
        .outputs;
  }

  @Test
  void pointsAtAMistakeAndSuggestsTheFix() {
    assertThat(
            report(
                """
        input: say
        steps:
          say:
            type: Say
            properties:
              Replacement Value: x
              Sise: 2
        """))
        .isEqualTo(
            """
        flow.yaml:7:7: error[unknown-property]: Say has no property "Sise"
            7 |       Sise: 2
              |       ^^^^
          did you mean "Size"?""");
  }

  @Test
  void reportsEveryMistakeAtOnceInLineOrder() {
    String report =
        report(
            """
        time-zone: Asia/Shanghay
        input: first
        step: {}
        steps:
          first:
            type: Sey
            to: secnd
          second:
            type: Say
            concurrency: 0
            schedule: 1 min
            properties:
              Size: many
              Password: #{password}
              URL: "#{url}"
            to: {sucess: output}
          second: {}
        """);

    assertThat(
            Pattern.compile("(?m)^flow.yaml:(\\d+):\\d+: error\\[(.*?)]")
                .matcher(report)
                .results()
                .map(found -> found.group(1) + " " + found.group(2)))
        .containsExactly(
            "1 unknown-time-zone",
            "3 unknown-key",
            "6 unknown-type",
            "7 unknown-step",
            "8 missing-property",
            "10 invalid-value",
            "11 not-schedulable",
            "13 invalid-value",
            "14 unquoted-parameter",
            "15 missing-parameter",
            "16 unknown-relationship",
            "17 repeated-key");
    assertThat(report).contains("did you mean \"Asia/Shanghai\"?", "RUNNEL_PARAM_URL");
  }

  @Test
  void locatesBrokenYamlWithoutShowingAPasswordOnThatLine() {
    assertThat(report("steps:\n  a:\n    Password: hunter2: x\n"))
        .startsWith("flow.yaml:3:")
        .contains("yaml-syntax")
        .doesNotContain("hunter2");
  }

  @Test
  void refusesAFlowThatNothingCanEnter() {
    assertThat(report("steps: {a: {type: Pass}}")).contains("add \"input: a\"");
    assertThat(report("")).contains("no steps");
  }

  @Test
  void keepsEveryScalarAsItWasTyped() throws IOException {
    for (String typed : List.of("NULL", "007", "no", "1.10", "~", "2024-01-01")) {
      assertThat(say("", "Replacement Value: " + typed)).containsExactly(typed);
    }
  }

  @Test
  void acceptsOlderNamesInAnyLetterCase() throws IOException {
    assertThat(say("", "OLD NAME: x")).containsExactly("x");
  }

  @Test
  void readsAFileSavedOnWindows() throws IOException {
    var run =
        flows.run(
            "\uFEFFinput: a\r\nsteps:\r\n  a:\r\n    type: Say\r\n    to: output\r\n    properties:\r\n      Old Name: |\r\n        北京\r\n",
            "");

    assertThat(run.outputs).containsExactly("北京\n");
  }

  @Test
  void takesAParameterFromTheCommandLineTheEnvironmentAFileOrItsDefault() throws IOException {
    Path secrets = Files.createDirectory(folder.resolve("secrets"));
    for (String name : List.of("a", "b-b", "c")) {
      Files.writeString(secrets.resolve(name), "file\n");
    }
    flows.parameters(
        new ParameterValues(
            Map.of("a", "given"),
            Map.of("RUNNEL_PARAM_A", "env", "RUNNEL_PARAM_B_B", "env"),
            Optional.of(secrets)));

    assertThat(
            say(
                "parameters: {a: x, c: x, d: 'from #{a}'}",
                "Replacement Value: '#{a} #{b-b} #{c} #{d} ##{a} ${#{a}:toUpper()}'"))
        .containsExactly("given env file from given #{a} GIVEN");
  }

  @Test
  void refusesAMisspeltParameter() {
    flows.parameters(ParameterValues.of(Map.of("citty", "x")));

    assertThat(report("{parameters: {city: a}, input: a, steps: {a: {type: Pass}}}"))
        .contains("did you mean \"city\"?");
  }

  @Test
  void checksAFlowWithoutParameterValues() throws IOException {
    try (Plan plan =
        flows.plan(
            "{name: n, input: a, steps: {a: {type: Say, properties: {Old Name: '#{x}', Size: '#{y}'}}}}",
            false)) {
      assertThat(plan.name()).isEqualTo("n");
    }
  }

  @Test
  void masksSecretsInTheLog() throws IOException {
    flows.parameters(ParameterValues.of(Map.of("declared", "s3cr et", "implied", "hunter2")));

    say(
        "secrets: [declared]",
        "Old Name: x\nPassword: '#{implied}'\nURL: 'http://h/#{declared}/s3cr%20et/#{implied}?city=x&api_key=typed'");

    assertThat(flows.log())
        .singleElement()
        .asString()
        .endsWith("http://h/****/****/****?city=x&api_key=****");
  }

  @Test
  void refusesASecretWhereItWouldBecomeData() {
    assertThat(
            report(
                "{secrets: [key], parameters: {key: hunter2, text: 'a #{key}'}, input: a, steps: {a: {type: Say, properties: {Old Name: '#{text}'}}}}"))
        .contains("exposed-secret")
        .doesNotContain("hunter2");
  }
}
