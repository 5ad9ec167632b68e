package dev.runnel.engine.run;

import static dev.runnel.engine.Flows.SUCCESS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.FlowFile;
import dev.runnel.api.content.Content;
import dev.runnel.api.content.SpilledContent;
import dev.runnel.api.content.SqlContent;
import dev.runnel.api.spec.ProcessorSpec.Trait;
import dev.runnel.api.spec.Property;
import dev.runnel.engine.Flows;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class RoutingTest {
  private Flows flows;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    flows = new Flows(folder);
  }

  @Test
  void givesEachTargetOfAFanOutItsOwnFlowFile() throws IOException {
    flows.step(
        "Id",
        (input, output) ->
            output.send(SUCCESS, input.withContent(Content.of(input.attribute("uuid")))));

    var run =
        flows.run(
            """
        input: fan
        steps:
          fan: {type: Pass, to: [left, right]}
          left: {type: Id, to: output}
          right: {type: Id, to: output, concurrency: 3}
        """,
            "x");

    assertThat(run.outputs).hasSize(2).doesNotHaveDuplicates();
    assertThat(run.results).containsExactly(new Caller.Done());
  }

  @Test
  void storesBadDataWholeWithItsCauseAndGoesOn() throws IOException {
    var run =
        flows.run(
            """
        name: orders
        input: check
        steps:
          check: {type: RefuseBad, to: output}
        """,
            "one",
            "bad\n北京",
            "two");

    assertThat(run.outputs).containsExactly("one", "two");
    assertThat(run.ending).isEqualTo(Ending.DEAD_LETTERS);
    assertThat(flows.deadLetters())
        .singleElement()
        .asString()
        .startsWith("{\"version\":1,\"flow\":\"orders\"")
        .contains(
            "\"error.step\":\"check\"",
            "\"error.code\":\"bad\"",
            "\"error.line\":\"3\"",
            "\"error.field\":\"f\"")
        .endsWith("}}\nbad\n北京");
  }

  @Test
  void deadLettersAFailureThatEndsInAStepThatOnlyLooksAtIt() throws IOException {
    flows.run(
        """
        input: check
        steps:
          check: {type: RefuseBad, to: {failure: [reword, log]}}
          reword: {type: Split, to: log}
          log: {type: Pass}
        """,
        "bad,data");

    assertThat(flows.deadLetters())
        .singleElement()
        .asString()
        .contains("\"error.step\":\"check\"")
        .endsWith("\nbad,data");
  }

  @Test
  void doesNotDeadLetterAFailureThatIsStoredOrDropped() throws IOException {
    flows.step(
        "Store",
        (input, output) -> output.send(SUCCESS, input),
        Trait.EXTERNAL,
        Trait.KEEPS_CONTENT);

    var run =
        flows.run(
            """
        input: check
        steps:
          check: {type: RefuseBad, to: {failure: [store, drop]}}
          store: {type: Store, to: log}
          log: {type: Pass}
        """,
            "bad");

    assertThat(run.ending).isEqualTo(Ending.DONE);
    assertThat(flows.deadLetters()).isEmpty();
    assertThat(flows.log()).anyMatch(line -> line.endsWith("1 FlowFile was dropped"));
  }

  @Test
  void keepsTheDataWhenAStepHasABug() throws IOException {
    flows.step(
        "Broken",
        (_, _) -> {
          throw new IllegalStateException("oops");
        });

    flows.run("{input: a, steps: {a: {type: Broken}}}", "precious");

    assertThat(flows.deadLetters())
        .singleElement()
        .asString()
        .contains("internal-error")
        .endsWith("precious");
  }

  @Test
  void endsALoopOnFailureInTheDeadLetters() throws IOException {
    var run =
        flows.run(
            Flows.limits(10, 1000, Duration.ofMillis(20)),
            "{input: a, steps: {a: {type: RefuseBad, to: {failure: a}}}}",
            "bad");

    assertThat(run.ending).isEqualTo(Ending.DEAD_LETTERS);
    assertThat(flows.deadLetters()).hasSize(1);
  }

  @Test
  void passesLargeContentThroughATemporaryFileAndFreesIt() throws IOException {
    String large = "0123456789".repeat(300_000);
    AtomicReference<Content> made = new AtomicReference<>();
    flows.step(
        "Grow",
        (input, output) -> {
          made.set(Content.write(out -> out.write(large.getBytes(UTF_8))));
          output.send(SUCCESS, input.withContent(made.get()));
        });

    var run =
        flows.run(
            "{input: a, steps: {a: {type: Grow, to: b}, b: {type: Pass, concurrency: 1, to: output}}}",
            "");

    assertThat(run.outputs).containsExactly(large);
    assertThat(made.get()).isInstanceOf(SpilledContent.class);
    assertThatThrownBy(made.get()::bytes).isInstanceOf(IOException.class);
  }

  @Test
  void bindsAStatementOnlyOnItsWayIntoAnSqlStep() throws IOException {
    record Statement(Content target) implements SqlContent {
      @Override
      public FlowFile bind(FlowFile flowFile) {
        return flowFile.withContent(Content.of("bound"));
      }
    }
    Property<Optional<String>> sql = Property.text("SQL").optional();
    flows
        .add(
            Flows.spec("Template")
                .build(
                    config ->
                        (input, output) ->
                            output.send(
                                SUCCESS,
                                input.withContent(
                                    config.host().feedsSql()
                                        ? new Statement(Content.of("plain"))
                                        : Content.of("unplanned")))))
        .add(
            Flows.spec("Sql")
                .properties(sql)
                .runsContentAsSqlUnless(sql)
                .build(_ -> (input, output) -> output.send(SUCCESS, input)));
    String flow =
        """
        input: template
        steps:
          template: {type: Template, to: between}
          between: {type: Pass, to: [sql, output]}
          sql: {type: Sql, to: output, properties: %s}
        """;

    assertThat(flows.run(flow.replace("%s", "{}"), "").outputs).containsExactly("bound", "plain");
    assertThat(flows.run(flow.replace("%s", "{SQL: x}"), "").outputs).containsOnly("unplanned");
  }
}
