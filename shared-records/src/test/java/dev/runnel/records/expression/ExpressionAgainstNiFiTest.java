package dev.runnel.records.expression;

import static dev.runnel.records.expression.Generators.choice;
import static dev.runnel.records.expression.Generators.fill;
import static net.jqwik.api.Arbitraries.oneOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.apache.nifi.attribute.expression.language.Query;
import org.apache.nifi.attribute.expression.language.StandardEvaluationContext;

/**
 * Wherever NiFi's library gives a value for a generated expression, ours is the same. The
 * documented differences are not generated; {@link ExpressionTest} has them.
 */
@PropertyDefaults(tries = 3000, edgeCases = EdgeCasesMode.NONE)
class ExpressionAgainstNiFiTest {
  // NiFi works in the host's zone.
  private static final Surroundings HOST =
      new Surroundings(Clock.system(ZoneId.systemDefault()), Map.of());

  private static final Map<String, String> ATTRIBUTES = new TreeMap<>();

  static {
    ATTRIBUTES.putAll(
        Map.of(
            "x", "a brand new file.txt",
            "y", " It's <北京> & \"co\"\\/\n",
            "empty", "",
            "yes", "true",
            "csv", "\"a,b\",c\\,d,\"e\"\"f\",,g,h",
            "code", "${x:length()}-$${x}",
            "ref", "x",
            "n", "7",
            "m", " -12 ",
            "d", "2.75"));
    ATTRIBUTES.put("time", "2021-08-25 09:21:50.123");
    ATTRIBUTES.put(
        "json",
        "{\"a\":1,\"b\":[1,2.5,{\"c\":null}],\"s\":\"x\",\"l\":[\"q\"],\"o\":{\"a\":true}}");
  }

  private Locale locale;

  /** NiFi changes case and reads month names in the host's locale. */
  @BeforeProperty
  void useEnglish() {
    locale = Locale.getDefault();
    Locale.setDefault(Locale.US);
  }

  @AfterProperty
  void restoreLocale() {
    Locale.setDefault(locale);
  }

  private static void assertSameAsNiFi(String source) {
    String expected;
    try {
      expected =
          Query.prepare(source)
              .evaluateExpressions(new StandardEvaluationContext(ATTRIBUTES), null);
    } catch (RuntimeException _) {
      Assume.that(false);
      return;
    }
    // NiFi can lose count of backslashes, and then takes the whole expression for text.
    Assume.that(!(expected.equals(source) && source.contains("\\")));
    assertThat(Expression.compile(source, HOST).evaluate(Variables.of(ATTRIBUTES)))
        .as(source)
        .isEqualTo(expected);
  }

  @Property(seed = "1", tries = 6000)
  void chainsOfFunctions(@ForAll("expressions") String source) {
    assertSameAsNiFi(source);
  }

  @Property(seed = "2")
  void quotesAndEscapes(@ForAll("quoted") String source) {
    assertSameAsNiFi(source);
  }

  @Property(seed = "3")
  void spellingsOfNumbers(@ForAll("numerals") String text) {
    assertSameAsNiFi("${literal('%s'):toDecimal()} ${literal('%s'):plus(1)}".formatted(text, text));
  }

  @Property(seed = "4")
  void theQuickReadingOfNumbersIsTheGeneralOne(@ForAll("numerals") String text) {
    assertThat(Numbers.parse(text)).isEqualTo(Numbers.parseInGeneral(text));
  }

  @Provide
  Arbitrary<String> numerals() {
    return joined(6, "0", "1", "25", "7", ".", "-", "+", " ", "e1", "0x", "F", "p1", "NaN");
  }

  @Provide
  Arbitrary<String> quoted() {
    Arbitrary<String> inside =
        joined(
            5, "a", " ", "\\\\", "\\n", "\\t", "\\.", "\\'", "\\\"", "${n}", "$1", "#", ":", "(");
    Arbitrary<String> around = joined(3, "a", " ", "${n}", "$5", "}", "'", "\\");
    return oneOf(
        fill("${literal('%s')}", inside),
        fill("${ x\n: append ( \"%s\" ) # note\n}", inside),
        fill("%s%s%s", around, choice("", "$${n}", "$$${n}", "$$$${n}"), around));
  }

  private static Arbitrary<String> joined(int most, String... pieces) {
    return choice(pieces).list().ofMaxSize(most).map(list -> String.join("", list));
  }

  @Provide
  Arbitrary<String> expressions() {
    Arbitrary<String> single =
        fill(
            "${%s%s}",
            oneOf(texts(2), texts(2), numbers(2), conditions(2), oneOf(dates(), json())),
            choice("", "", "", ":isNull()", ":length()", ":toString()"));
    return Arbitraries.frequencyOf(Tuple.of(9, single), Tuple.of(1, fill("${%s}", multiples())));
  }

  private static Arbitrary<String> textArguments(int depth) {
    Arbitrary<String> plain = choice("'a'", "' '", "''", "\"new\"", "'.'", "7", "'${n}'", "${no}");
    return depth == 0 ? plain : oneOf(plain, plain, fill("${%s}", texts(depth - 1)));
  }

  private static Arbitrary<String> numberArguments() {
    return choice("0", "1", "2", "-3", "12", "2.5", "'4'", "${n}", "${d}", "${x}", "${no}");
  }

  private static Arbitrary<String> regexes() {
    return choice("'a.'", "'\\s+'", "'(\\w)\\w*'", "'.*'", "'[^a-z]'", "'\\..*'", "${ref}");
  }

  private static Arbitrary<String> texts(int depth) {
    Arbitrary<String> names =
        choice("x", "y", "'x'", "empty", "no", "csv", "n", "yes", "${ref}", "literal('A b')");
    if (depth == 0) {
      return names;
    }
    Arbitrary<String> argument = textArguments(depth - 1);
    Arbitrary<String> index = Arbitraries.integers().between(-1, 24).map(String::valueOf);
    Arbitrary<String> calls =
        oneOf(
            choice("toUpper()", "toLower()", "trim()", "toString()", "urlEncode()"),
            choice("urlEncode():urlDecode()", "base64Encode()", "base64Encode():base64Decode()"),
            fill(
                "%s%s()",
                choice("escape", "unescape", "escapeHtml4():unescape"),
                choice("Json", "Xml", "Csv", "Html3", "Html4")),
            fill("substring(%s%s)", index, oneOf(choice(""), fill(", %s", index))),
            fill(
                "%s(%s)",
                choice(
                    "substringBefore",
                    "substringBeforeLast",
                    "substringAfter",
                    "substringAfterLast",
                    "append",
                    "prepend",
                    "replaceNull",
                    "replaceEmpty"),
                argument),
            fill("replace(%s, %s)", argument, argument),
            fill("replace%s(%s, %s)", choice("All", "First"), regexes(), choice("''", "'<$0>'")),
            fill("pad%s(%s%s)", choice("Left", "Right"), index, choice("", ", 'ab'", ", ''")),
            fill(
                "getDelimitedField(%s%s)",
                choice("0", "1", "2", "3", "5", "6", "9"),
                choice("", ", ' '", ", ',', '\"', '\\\\', true", ", ',', 'a', 'c', false")),
            fill("UUID%s('245b55a8-397d-4480-a41e-16603c8cf9ad')", choice("3", "5")),
            choice(
                "hash('MD5')", "hash('SHA-256')", "repeat(2)", "replaceByPattern('7:a, t.*:b')"));
    return oneOf(
        List.of(
            fill("%s:%s", texts(depth - 1), calls),
            fill("%s:%s", texts(depth - 1), calls),
            fill("%s:%s", names, calls),
            oneOf(
                choice("code:evaluateELString()", "no:evaluateELString()"),
                fill("%s:ifElse(%s, %s)", conditions(depth - 1), argument, numberArguments()),
                fill("%s:toRadix(%s)", choice("n", "d", "no"), choice("2", "16, 4", "36")))));
  }

  private static Arbitrary<String> numbers(int depth) {
    if (depth == 0) {
      return choice("n", "m", "d", "no", "x", "literal(100)", "literal(-0.5)", "literal('0x1F')");
    }
    Arbitrary<String> subject = numbers(depth - 1);
    Arbitrary<String> operation = choice("plus", "minus", "multiply", "divide", "mod");
    return oneOf(
        fill("%s:%s(%s)", subject, operation, choice("1", "-3", "2.5", "'4'", "${d}", "${no}")),
        fill("%s:%s()", subject, choice("toNumber", "toDecimal")),
        fill("%s:math('%s')", subject, choice("abs", "round", "ceil", "floor", "cbrt", "signum")),
        fill("%s:math('%s', %s)", subject, choice("max", "min", "floorMod"), numberArguments()),
        fill("%s:%s(%s)", texts(depth - 1), choice("indexOf", "lastIndexOf"), textArguments(0)),
        fill("%s:length()", texts(depth - 1)),
        choice("n:fromRadix(16)", "yes:fromRadix(36)", "d:math('pow', 2.0)"));
  }

  private static Arbitrary<String> conditions(int depth) {
    if (depth == 0) {
      return choice("yes", "n", "literal(false)", "literal(' TRUE')", "no:isNull()");
    }
    Arbitrary<String> text = texts(depth - 1);
    Arbitrary<String> test =
        choice("equals", "equalsIgnoreCase", "startsWith", "endsWith", "contains", "in");
    Arbitrary<String> order = choice("gt", "ge", "lt", "le", "equals");
    Arbitrary<String> condition = conditions(depth - 1);
    return oneOf(
        fill("%s:%s()", text, choice("isNull", "notNull", "isEmpty", "isJson")),
        fill("%s:%s(%s)", text, test, textArguments(depth - 1)),
        fill("%s:%s(%s)", text, choice("find", "matches"), regexes()),
        fill("%s:%s(%s)", numbers(depth - 1), order, numberArguments()),
        fill("%s:%s(${%s})", condition, choice("and", "or"), condition),
        fill("%s:not()", condition));
  }

  private static Arbitrary<String> dates() {
    Arbitrary<String> zone = choice("'UTC'", "'Asia/Shanghai'", "'GMT-8'");
    Arbitrary<String> optionalZone = oneOf(choice(""), fill(", %s", zone));
    Arbitrary<String> pattern =
        choice("'yyyy/MM/dd HH:mm:ss.SSS'", "\"EEE, d MMM yy h:mm a Z\"", "\"D'T'XXX\"");
    Arbitrary<String> subject = choice("time", "time", "no");
    Arbitrary<String> format = fill(":format(%s%s)", pattern, optionalZone);
    return oneOf(
        fill(
            "%s:toDate('yyyy-MM-dd HH:mm:ss.SSS'%s)%s",
            subject,
            optionalZone,
            oneOf(format, choice("", ":toNumber()", ":plus(1):toDate()", ":gt(5)"))),
        fill(
            "%s:toInstant('yyyy-MM-dd HH:mm:ss.SSS', %s)%s",
            subject,
            zone,
            oneOf(
                fill(":formatInstant(%s, %s)", pattern, zone),
                choice("", ":toNumber()", ":toMicros()", ":toNanos()"))),
        fill("literal(%s)%s", choice("1629854510000", "'2020/01/02 03:04:05.006'"), format));
  }

  private static Arbitrary<String> json() {
    Arbitrary<String> path =
        choice("$.a", "$.b", "$.b[1]", "$.l", "$.o", "$..a", "$.zz", "$.b[2].c", "$.b[9]", "$.*");
    Arbitrary<String> value = choice("1", "2.5", "'z'", "true", "${n}");
    return oneOf(
        fill("json:jsonPath%s('%s')", choice("", "Delete"), path),
        fill("json:jsonPathSet('%s', %s)", path, value),
        fill("json:jsonPathAdd('%s', %s)", choice("$.b", "$.l", "$.zz"), value),
        fill("json:jsonPathPut('%s', 'k', %s)", choice("$", "$.o", "$.b[2]"), value),
        choice("json:isJson()", "json:jsonPath('$.b.length()')"));
  }

  private static Arbitrary<String> multiples() {
    Arbitrary<String> each = choice("", ":trim()", ":length()", ":substring(1)", ":append(${n})");
    Arbitrary<String> test = choice(":isNull()", ":contains('a')", ":gt(2):not()", ":isEmpty()");
    Arbitrary<String> names = choice("'x', 'n'", "'no'", "'x', 'no', 'empty'");
    Arbitrary<String> patterns = choice("'x'", "'zz.*'", "'n', 'x'");
    Arbitrary<String> lists =
        fill("%s, %s", choice("${csv}", "${x}", "${no}", "'a,,b,,'", "''"), choice("','", "'\\s'"));
    Arbitrary<String> all =
        oneOf(
            fill("allAttributes(%s)", names),
            fill("allMatchingAttributes(%s)", patterns),
            fill("allDelineatedValues(%s)", lists));
    Arbitrary<String> any =
        oneOf(
            fill("anyAttribute(%s)", names),
            fill("anyMatchingAttribute(%s)", patterns),
            fill("anyDelineatedValue(%s)", lists));
    return oneOf(
        fill("%s%s%s", oneOf(all, any), each, test),
        fill("%s%s%s", all, oneOf(each, test), choice(":count()", ":join('-')")));
  }
}
