package dev.runnel.records.jsonpath;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.records.BadDataException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
  @Test
  void keepsTheSpellingOfEveryNumber() {
    String numbers =
        "[228930314431312345,12345678901234567890,116.40528870000000001,1.10,0.00000001,1e3,-0]";

    assertThat(Json.text(Json.parse(numbers))).isEqualTo(numbers);
  }

  @Test
  void skipsAByteOrderMark() {
    assertThat(Json.parse("\uFEFF{\"a\": 1}").path("a").intValue()).isOne();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        " ",
        "{a: 1}",
        "[1,]",
        "[NaN]",
        "[+1]",
        "[01]",
        "// c\n1",
        "[1}",
        "{\"a\": [",
        "{} {}",
        "<html>",
        "\"a\nb\"",
        "[1.]",
        "\"\\x\"",
        "\u001e1"
      })
  void refusesWhatIsNotJsonWithoutSpeakingOfJackson(String text) {
    assertThatThrownBy(() -> Json.parse(text))
        .isInstanceOfSatisfying(
            BadDataException.class, fault -> assertThat(fault.code()).isEqualTo("malformed-json"))
        .hasMessageNotContainingAny("Feature", "Source", "`");
  }

  @Test
  void saysWhereTheMistakeIs() {
    assertThatThrownBy(() -> Json.parse("{\n  \"a\": 1\n  \"b\": 2\n}"))
        .hasMessageStartingWith("line 3: the JSON is malformed near column 3: ");
  }

  @Test
  void refusesInputPastItsLimits() {
    String deepest = "[".repeat(Json.DEEPEST_NESTING) + "]".repeat(Json.DEEPEST_NESTING);
    assertThat(Json.text(Json.parse(deepest))).isEqualTo(deepest);

    for (String text : new String[] {"[" + deepest + "]", "1".repeat(1001), "1e99999999999"}) {
      assertThatThrownBy(() -> Json.parse(text))
          .isInstanceOfSatisfying(
              BadDataException.class, fault -> assertThat(fault.code()).isEqualTo("too-large"))
          .hasMessageNotContaining("`");
    }
  }
}
