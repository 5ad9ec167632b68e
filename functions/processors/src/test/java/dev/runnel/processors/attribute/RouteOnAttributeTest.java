package dev.runnel.processors.attribute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.testing.Outcome;
import dev.runnel.api.testing.StepTester;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteOnAttributeTest {
  private static StepTester step(String properties) {
    return StepTester.of(RouteOnAttribute.SPEC, properties);
  }

  private static final String CONDITIONS = "big: ${n:gt(10)}\neven: ${n:mod(2):equals(0)}\n";

  @Test
  void sendsACopyWithItsOwnIdToEachRouteThatHolds() throws IOException {
    Outcome outcome = step(CONDITIONS).run("", Map.of("n", "12"));

    assertThat(outcome.only("even").attribute("RouteOnAttribute.Route")).isEqualTo("even");
    assertThat(outcome.only("big").attribute("uuid"))
        .isNotEqualTo(outcome.only("even").attribute("uuid"));
  }

  @ParameterizedTest
  @CsvSource({
    "Route to Property name, 3, unmatched",
    "Route to 'matched' if all match, 12, matched",
    "Route to 'match' if all match, 4, unmatched",
    "Route to 'matched' if any matches, 4, matched",
    "Route to 'match' if any matches, 3, unmatched"
  })
  void routesByItsStrategy(String strategy, String n, String route) throws IOException {
    Outcome outcome = step(CONDITIONS + "Routing Strategy: " + strategy).run("", Map.of("n", n));

    assertThat(outcome.only(route).attribute("RouteOnAttribute.Route")).isEqualTo(route);
  }

  @Test
  void failsWhenAConditionGivesSomethingElse() throws IOException {
    assertThat(step("big: ${n}").run("", Map.of("n", "12")).only("failure").attribute("error.code"))
        .isEqualTo("not-a-condition");
  }

  @ParameterizedTest
  @CsvSource({"big: ${n} > 10, one expression", "unmatched: ${n:gt(1)}, another name"})
  void explainsAMistakeAtLoad(String properties, String message) {
    assertThatThrownBy(step(properties)::step)
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(message);
  }
}
