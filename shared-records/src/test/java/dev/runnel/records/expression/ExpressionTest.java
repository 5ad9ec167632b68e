package dev.runnel.records.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.records.BadDataException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionTest {
  private static final Surroundings SHANGHAI =
      new Surroundings(
          Clock.fixed(Instant.parse("2024-02-29T20:00:00Z"), ZoneId.of("Asia/Shanghai")),
          Map.of("city", "${x}", "api key", "s3cret"));

  private final Map<String, String> attributes =
      new HashMap<>(
          Map.of(
              "x", "abc",
              "y", "def",
              "n", "7",
              "ref", "x",
              "code", "${x:toUpper()}",
              "state:total", "12",
              "big", "12345678901234567890",
              "json", "{\"id\":12345678901234567890,\"a\":[1]}"));

  private static Expression compile(String source) {
    return Expression.compile(source, SHANGHAI);
  }

  private String evaluate(String source) {
    return compile(source).evaluate(Variables.of(attributes));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          a ${x} b ${missing}. => a abc b .
          $${x} $$${x} $$$${x} $5 $$5 => ${x} $abc $${x} $5 $$5
          $$ ${x} $$ => $$ abc $$
          cost ${5 and no brace => cost ${5 and no brace
          ${ 'x' : append ( "-${y}}" ) } => abc-def}
          ${${ref}:toUpper()} => ABC
          ${code} => ${x:toUpper()}
          ${code:evaluateELString()} => ABC
          ${literal('i'):toUpper()} => I
          ${#{city}} ${x:append(#{'api key'})} => ${x} abcs3cret
          ${getStateValue('total'):plus(${n})} => 19
          ${now()} => Fri Mar 01 04:00:00 CST 2024
          ${now():format('dd HH')} ${now():format('dd HH', 'UTC')} => 01 04 29 20
          ${literal('2021-08-25 09:21:50'):toDate('yyyy-MM-dd HH:mm:ss'):toNumber()} => 1629854510000
          ${getUri('https', 'u', 'a.org', 8443, '/p q', 'a=b', 'f')} => https://u@a.org:8443/p%20q?a=b#f
          ${x:replaceByPattern('q:1,a.c:2')} => 2
          """)
  void evaluates(String source, String expected) {
    assertThat(evaluate(source)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          ${big:toNumber()} => 12345678901234567890
          ${big:toDecimal()} => 12345678901234567890
          ${big:plus(1)} => 12345678901234567891
          ${big:gt(12345678901234567889)} => true
          ${literal(228930314431312345):plus(0.5)} => 228930314431312345.5
          ${literal('0.12345678901234567890'):toDecimal()} => 0.12345678901234567890
          ${literal(9223372036854775807):plus(1)} => 9223372036854775808
          ${json:jsonPath('$.id')} => 12345678901234567890
          ${json:jsonPathAdd('$.a', 2.5)} => {"id":12345678901234567890,"a":[1,2.5]}
          ${x:append('-#{city}-#{other}')} => abc-${x}-#{other}
          ${missing:and(true)} => false
          ${literal(-7):toRadix(2, 6)} => -00111
          ${allDelineatedValues('a|b', '|'):join('-')} => a-b
          ${allAttributes('x', 'y'):join('-'):toUpper()} => ABC-DEF
          ${now():formatInstant('yyyy', 'UTC')} => 2024
          ${literal('2020-01-02T03:04:05Z'):toInstant():format('HH')} => 11
          ${n:math('sqrt'):math('floor')} => 2.0
          """)
  void isRightWhereNiFiIsNot(String source, String expected) {
    assertThat(evaluate(source)).isEqualTo(expected);
  }

  @Test
  void skipsComments() {
    assertThat(evaluate("${x # it's the subject }\n :toUpper() # shout\n}")).isEqualTo("ABC");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          ${x:toUper()} => column 5, there is no function "toUper"; did you mean "toUpper"?
          ab ${x:substring()} => column 8, substring cannot take 0 arguments; write substring(start, end?)
          ${x:toUpper} => column 12, "}" is not expected; add brackets to call toUpper()
          ${x:toUpper() => the text ends too soon; close the expression with }
          ${a b} => column 5, "b}" is not expected
          ${x:append(y)} => column 12, "y)}" is not expected; an argument is 'quoted text'
          ${x:append('y)} => column 12, the quoted text never ends
          ${x:now()} => now takes no subject; write ${now()}
          ${trim()} => trim needs a subject
          ${x:matches('(')} => column 5, "(" is not a regular expression
          ${x:format('yyyy', 'Mars')} => "Mars" is not a time zone
          ${x:hash('SHA-0')} => is not a hash algorithm
          ${n:math('sqr')} => has no method "sqr"
          ${allAttributes('x'):trim()} => trim gives several values; end with join
          ${#{citi}} => there is no parameter "citi"; did you mean "city"?
          ${field('/a')} => use it in UpdateRecord
          """)
  void saysWhereAMistakeIsAndHowToMendIt(String source, String message) {
    assertThatThrownBy(() -> compile(source))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          ${literal('2023-02-30'):toDate('yyyy-MM-dd')} => not-a-date
          ${x:format('yyyy')} => not-a-date
          ${n:divide(0)} => division-by-zero
          ${x:substring(${missing})} => bad-argument
          ${x:matches(${literal('('):trim()})} => bad-argument
          ${x:replaceAll('a', '$5')} => bad-replacement
          ${literal('/w=='):base64Decode()} => not-decodable
          ${literal('%FF'):urlDecode()} => not-decodable
          ${x:repeat(2000000000)} => result-too-long
          ${x:padLeft(99999999999)} => result-too-long
          ${x:repeat(99999):replaceAll('.+', ${literal('$0'):repeat(99999)})} => result-too-long
          ${x:repeat(9999):replace('a', ${y:repeat(9999)})} => result-too-long
          ${literal('9'):repeat(1001):plus(1)} => number-too-long
          ${literal('1.0e999999999'):plus(1)} => number-too-long
          ${literal('a'):repeat(60):matches('(.*a){20}b')} => runaway-regex
          ${literal('a'):repeat(999999):matches('(a|bc)*')} => runaway-regex
          """)
  void treatsUnsuitableValuesAsBadData(String source, String code) {
    assertThatThrownBy(() -> evaluate(source))
        .isInstanceOfSatisfying(BadDataException.class, e -> assertThat(e.code()).isEqualTo(code));
  }

  @Test
  void limitsNestingAndChaining() {
    assertThat(evaluate("${x" + ":trim()".repeat(250) + "}")).isEqualTo("abc");
    assertThatThrownBy(() -> compile("${x" + ":trim()".repeat(100_000) + "}"))
        .hasMessageContaining("more than 256 deep");
    assertThatThrownBy(() -> compile("${".repeat(100_000) + "x" + "}".repeat(100_000)))
        .hasMessageContaining("more than 256 deep");
  }

  @Test
  void stopsAValueThatEvaluatesItself() {
    attributes.put("loop", "${allAttributes('loop', 'loop'):evaluateELString():join('')}");

    assertThatThrownBy(() -> evaluate("${loop:evaluateELString()}"))
        .hasMessageContaining("refers to itself");
  }

  @Test
  void readsTheEnvironmentOnlyByATypedName() {
    attributes.putAll(Map.of("ref", "PATH", "code", "${PATH}"));

    assertThat(evaluate("${PATH}")).isNotEmpty().isEqualTo(System.getenv("PATH"));
    assertThat(evaluate("${${ref}}${code:evaluateELString()}${java.version}")).isEmpty();
  }

  @Test
  void keepsParametersFromData() {
    attributes.put("code", "${#{'api key'}}");

    assertThatThrownBy(() -> evaluate("${code:evaluateELString()}"))
        .isInstanceOf(BadDataException.class)
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void splitsIntoParts() {
    assertThat(compile("a$$${x:trim()}$${y}").parts())
        .map(Object::toString)
        .containsExactly(
            "Literal[text=a$]", "Embedded[expression=${x:trim()}]", "Literal[text=${y}]");
    assertThat(compile("$${y}").constant()).contains("${y}");
    assertThat(compile("").constant()).contains("");
    assertThat(compile("${y}").constant()).isEmpty();
  }

  @Test
  void dropsOnlyAFinalDoublingOfQuotes() {
    assertThat(compile("${x:trim():replace(\"'\", \"''\")}").withoutQuoteDoubling())
        .map(Expression::source)
        .contains("${x:trim()}");
    assertThat(compile("${x :replaceAll('\\'', '\\'\\'')}").withoutQuoteDoubling())
        .map(Expression::source)
        .contains("${x}");
    assertThat(compile("${x:replace(\"'\", \"''\"):trim()}").withoutQuoteDoubling()).isEmpty();
    assertThat(compile("${x:replace(\"'\", '')}").withoutQuoteDoubling()).isEmpty();
  }

  @Test
  void knowsWhatItReads() {
    assertThat(compile("${x:append('${y}')}${allAttributes('n'):count()}").variableNames())
        .contains(Set.of("x", "y", "n"));
    assertThat(compile("${${ref}}").variableNames()).isEmpty();
    assertThat(compile("${anyMatchingAttribute('x'):isNull()}").variableNames()).isEmpty();
    assertThat(compile("${x:append(${nextInt()})}").isOrderSensitive()).isTrue();
    assertThat(compile("${UUID()}").isOrderSensitive()).isFalse();
  }

  @Test
  void givesTypedValues() {
    Variables variables = Variables.of(attributes);

    assertThat(compile("${n:plus(1)}").evaluateTyped(variables)).isEqualTo(8L);
    assertThat(compile("${n:plus(1)}0").evaluateTyped(variables)).isEqualTo("80");
    assertThat(compile("${missing}").evaluateTyped(variables)).isNull();
  }

  @Test
  void countsAndDrawsAfreshEachTime() {
    assertThat(evaluate("${nextInt():minus(${nextInt()})}")).isEqualTo("-1");
    assertThat(evaluate("${UUID():equals(${UUID()})} ${UUID():length()}")).isEqualTo("false 36");
    assertThat(evaluate("${random():ge(0)} ${math('random'):lt(1)}")).isEqualTo("true true");
    assertThat(evaluate("${x:repeat(2, 3)}")).isIn("abcabc", "abcabcabc");
    assertThat(evaluate("${thread()}")).isEqualTo(Thread.currentThread().getName());
  }
}
