package dev.runnel.processors.text;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.runnel.api.FlowFile;
import dev.runnel.api.content.Content;
import dev.runnel.api.spec.ConfigException;
import dev.runnel.api.testing.StepTester;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ReplaceTextTest {
  private static final String LINES = "ab\r\n\nb.\rc";
  private static final String ALWAYS = "Replacement Strategy: Always Replace\n";
  private static final String APPEND = "Replacement Strategy: Append\nReplacement Value: X\n";
  private static final String ENTIRE = "Evaluation Mode: Entire text\n";
  private static final String BY_LINE = "Evaluation Mode: Line-by-Line\n";
  private static final String SURROUND =
      "Replacement Strategy: Surround\nText to Prepend: <\nText to Append: '>'\n";

  private static StepTester step(String properties) {
    return StepTester.of(ReplaceText.SPEC, properties);
  }

  static Stream<Arguments> edits() {
    String chosen = APPEND + "Line-by-Line Evaluation Mode: ";
    return Stream.of(
        arguments("", LINES),
        arguments("Replacement Value: X", "X"),
        arguments("Replacement Value: costs $5, \\$1 ${odd}", "costs $5, $1 $1\\n"),
        arguments(BY_LINE + "Replacement Value: X", "XXXX"),
        arguments("Replacement Value: '[$1]'", "[ab\r\n][\n][b.\r][c]"),
        arguments(ALWAYS + "Replacement Value: $1\\n", "$1\\n"),
        arguments(ALWAYS + BY_LINE + "Replacement Value: X", "X\r\nX\nX\rX"),
        arguments(APPEND, "abX\r\nX\nb.X\rcX"),
        arguments(APPEND + ENTIRE, LINES + "X"),
        arguments(APPEND.replace("Append", "Prepend"), "Xab\r\nX\nXb.\rXc"),
        arguments(SURROUND, "<ab>\r\n<>\n<b.>\r<c>"),
        arguments(SURROUND + ENTIRE, "<" + LINES + ">"),
        arguments(chosen + "First-Line", "abX\r\n\nb.\rc"),
        arguments(chosen + "Last-Line", "ab\r\n\nb.\rcX"),
        arguments(chosen + "Except-First-Line", "ab\r\nX\nb.X\rcX"),
        arguments(chosen + "Except-Last-Line", "abX\r\nX\nb.X\rc"),
        arguments("Search Value: .*\nReplacement Value: X", "X\r\nX\nX\rX"),
        arguments("Search Value: '[\\r\\n]'\nReplacement Value: ''", "abb.c"),
        arguments("Search Value: (a)?(b)\nReplacement Value: $20$1", "b0a\r\n\nb0.\rc"),
        arguments("Search Value: (a)\nReplacement Value: ${'$1':toUpper()}", "Ab\r\n\nb.\rc"),
        arguments("Search Value: (c)\nReplacement Value: $1${odd}", "ab\r\n\nb.\rc$1\\n"),
        arguments("Search Value: a|${dot}\nReplacement Value: X", "Xb\r\n\nbX\rc"),
        arguments(ENTIRE + "Search Value: b\\s+b\nReplacement Value: X", "aX.\rc"),
        arguments(
            "Replacement Strategy: Literal Replace\nSearch Value: .\nReplacement Value: $1${dot}",
            "ab\r\n\nb$1.\rc"));
  }

  @ParameterizedTest
  @MethodSource("edits")
  void editsText(String properties, String expected) throws IOException {
    assertThat(step(properties).run(LINES, Map.of("dot", ".", "odd", "$1\\n")).text("success"))
        .isEqualTo(expected);
  }

  @Test
  void writesTheTemplateOnceWhateverTheContent() throws IOException {
    StepTester step = step("Replacement Value: once");

    assertThat(step.run("").text("success")).isEqualTo("once");
    assertThat(step.run("x".repeat(2 << 20)).text("success")).isEqualTo("once");
  }

  @Test
  void substitutesVariablesButNotInsideTheirValues() throws IOException {
    assertThat(
            step("Replacement Strategy: Substitute Variables")
                .run("${a} $${a} ${no} ${no:-x} ${", Map.of("a", "${b}", "b", "secret"))
                .text("success"))
        .isEqualTo("${b} ${a} ${no} x ${");
  }

  @Property(seed = "1", tries = 40)
  void findsTheSameLinesInContentOfAnySize(
      @ForAll @Chars({'\r', '\n', 'a', '京'}) @StringLength(min = 1, max = 9) String unit,
      @ForAll @IntRange(min = 1, max = 200_000) int length)
      throws IOException {
    String text = unit.repeat(1 + length / unit.length());
    String expected = Pattern.compile("\r\n|\r|\n").matcher(text).replaceAll("X$0");
    boolean open = !text.endsWith("\r") && !text.endsWith("\n");

    assertThat(step(APPEND).run(text).text("success")).isEqualTo(expected + (open ? "X" : ""));
  }

  @Property(seed = "2", tries = 300)
  void findsLiteralTextOnlyAsWholeCharacters(
      @ForAll @Chars({'a', 'º', 'Â', '京', '亭', '\n', '\u0085'}) String text,
      @ForAll @Chars({'a', 'º', 'Â', '京'}) @StringLength(min = 1, max = 2) String wanted)
      throws IOException {
    StepTester step =
        step(
            "Replacement Strategy: Literal Replace\nSearch Value: ${wanted}\nReplacement Value: é");

    assertThat(step.run(text, Map.of("wanted", wanted)).text("success"))
        .isEqualTo(text.replace(wanted, "é"));
  }

  @ParameterizedTest
  @CsvSource({"GBK, 1", "GBK, 50000", "UTF-16, 1", "UTF-16, 50000"})
  void keepsTheCharacterSet(Charset charset, int lines) throws IOException {
    FlowFile input = FlowFile.of(Content.of("北京\n".repeat(lines).getBytes(charset)));

    assertThat(
            step(APPEND + "Character Set: " + charset).run(input).only("success").content().bytes())
        .isEqualTo("北京X\n".repeat(lines).getBytes(charset));
  }

  @ParameterizedTest
  @CsvSource({"1", "50000"})
  void failsBytesThatAreNotInTheCharacterSet(int lines) throws IOException {
    FlowFile input = FlowFile.of(Content.of("北京\n".repeat(lines).getBytes(UTF_16)));

    assertThat(step(APPEND).run(input).only("failure").attribute("error.message"))
        .contains("Character Set");
  }

  @Test
  void failsALineOrATextThatIsPastTheLimit() throws IOException {
    String limit = "Maximum Buffer Size: 4 B\nSearch Value: a\n";

    assertThat(step(limit).run("abc\nabcde\n").only("failure").attribute("error.message"))
        .isEqualTo("line 2: the line is longer than 4 B; raise \"Maximum Buffer Size\"");
    assertThat(step(limit + ENTIRE).run("abc\nd").only("failure").attribute("error.code"))
        .isEqualTo("too-large");
  }

  @Test
  void findsTheFirstTheLastAndAFaultyLineOfLargeContent() throws IOException {
    String lines = "京\r\n".repeat(100_000);
    String chosen = APPEND + "Line-by-Line Evaluation Mode: ";

    assertThat(step(chosen + "First-Line").run(lines + "a\n").text("success"))
        .isEqualTo("京X" + lines.substring(1) + "a\n");
    assertThat(step(chosen + "Last-Line").run(lines + "a\n").text("success"))
        .isEqualTo(lines + "aX\n");
    assertThat(
            step(APPEND).run(lines + "京".repeat(5_000_000)).only("failure").attribute("error.line"))
        .isEqualTo("100001");
  }

  @Test
  void failsTextThatOverflowsTheRegularExpression() throws IOException {
    assertThat(
            step("Search Value: (a|bc)*d")
                .run("a".repeat(900_000))
                .only("failure")
                .attribute("error.code"))
        .isEqualTo("runaway-regex");
  }

  @ParameterizedTest
  @CsvSource({
    "Search Value: (a, Unclosed group",
    "Replacement Strategy: Literal Replace, nothing to look for",
    "Replacement Strategy: Surround, nothing to add"
  })
  void explainsAMistakeAtLoad(String properties, String message) {
    assertThatThrownBy(step(properties)::step)
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(message);
  }
}
