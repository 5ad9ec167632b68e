package dev.runnel.records.jsonpath;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.runnel.records.BadDataException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonPathTest {
  private static final JsonNode SHOP =
      Json.parse(
          """
          {"books": [{"title": "A", "price": 8.50, "tags": ["x"]},
                     {"title": "B", "price": 12, "tags": ["x", "y"], "isbn": 12345678901234567890}],
           "a b": null, "none": []}""");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          $.books[1].isbn                           | 12345678901234567890
          $['a b']                                  | null
          books[-1].title                           | "B"
          $..price                                  | [8.50,12]
          $.books[?(@.price < 10)].title            | ["A"]
          $.books[?(@.isbn)].title                  | ["B"]
          $.books[?(@.title in ['B', 'C'])].isbn    | [12345678901234567890]
          $.books[?(@.tags contains 'y')].title     | ["B"]
          $.books[?(@.title =~ /a/i)].price         | [8.50]
          $.books[0]['title','price']               | {"title":"A","price":8.50}
          $.books.length()                          | 2
          $.books[0].keys()                         | ["title","price","tags"]
          $.max($.books[0].price, $.books[1].price) | 12.0
          """)
  void selects(String path, String expected) {
    assertThat(Json.text(JsonPath.compile(path).read(SHOP))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "$.", "$.a[", "$.a b", "$[?(@.a ==)]"})
  void refusesAWrongPath(String path) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> JsonPath.compile(path))
        .withMessageContaining("is not a JSONPath");
  }

  @Test
  void blamesTheDataWhenAFunctionCannotBeApplied() {
    assertThatThrownBy(() -> JsonPath.compile("$.none.sum()").read(SHOP))
        .isInstanceOf(BadDataException.class);
  }

  @Test
  void keepsTheArgumentsOfFunctionsApartBetweenThreads() {
    JsonPath sum = JsonPath.compile("$.sum($.a, $.b)");

    assertThat(
            IntStream.range(0, 2000)
                .parallel()
                .filter(n -> sum.read(Json.parse("{\"a\":" + n + ",\"b\":1}")).asInt() != n + 1))
        .isEmpty();
  }

  @Test
  void changesACopy() {
    JsonNode document = Json.parse("{\"a\":[1.0],\"b\":{}}");
    JsonNode two = Json.parse("2");

    assertThat(JsonPath.compile("$.a").add(document, two).map(Json::text))
        .hasValue("{\"a\":[1.0,2],\"b\":{}}");
    assertThat(JsonPath.compile("$.b").put(document, "c", two).map(Json::text))
        .hasValue("{\"a\":[1.0],\"b\":{\"c\":2}}");
    assertThat(JsonPath.compile("$.b").set(document, two).map(Json::text))
        .hasValue("{\"a\":[1.0],\"b\":2}");
    assertThat(JsonPath.compile("$.a").delete(document).map(Json::text)).hasValue("{\"b\":{}}");
    assertThat(Json.text(document)).isEqualTo("{\"a\":[1.0],\"b\":{}}");
  }

  @Property(seed = "20270102", tries = 1500)
  void onePassAnswersAsJaywayDoes(
      @ForAll("documents") String document, @ForAll("pathLists") List<String> sources)
      throws IOException {
    JsonPaths paths = new JsonPaths(sources.stream().map(JsonPath::compile).toList());

    JsonNode[] found = read(document, paths::read);

    assertThat(found)
        .containsExactlyElementsOf(
            sources.stream()
                .map(source -> new GeneralPath(source).read(Json.parse(document)))
                .toList());
  }

  @Property(seed = "20270103", tries = 3000, edgeCases = EdgeCasesMode.NONE)
  void streamedElementsAreThoseThatJaywayFinds(
      @ForAll("documents") String text,
      @ForAll("steps") String before,
      @ForAll("wildcards") String wildcard,
      @ForAll("steps") String after)
      throws IOException {
    JsonNode document = Json.parse(text);
    String source = "$" + before + (wildcard.isEmpty() ? "" : wildcard + after);
    JsonNode expected = new GeneralPath(source).read(document);
    List<JsonNode> streamed = new ArrayList<>();

    try {
      read(
          Json.text(document),
          parser -> {
            new JsonElements(JsonPath.compile(source)).read(parser, streamed::add);
            return streamed;
          });
    } catch (BadDataException _) {
      assertThat(expected.isArray() && !expected.isEmpty()).isFalse();
      return;
    }

    assertThat(streamed).containsExactlyElementsOf(expected);
  }

  private static <T> T read(String document, Json.Reading<T> work) throws IOException {
    return Json.read(
        Json.factory().createParser(document),
        parser -> {
          Json.start(parser);
          T result = work.from(parser);
          assertThat(parser.nextToken()).isNull();
          return result;
        });
  }

  @Provide
  Arbitrary<String> documents() {
    return containers(3);
  }

  /** Few names, so that paths often match and names often repeat. */
  private static Arbitrary<String> containers(int depth) {
    Arbitrary<String> scalars = Arbitraries.of("null", "true", "7", "1.50", "\"x\"");
    Arbitrary<String> values =
        depth == 0 ? scalars : Arbitraries.oneOf(scalars, containers(depth - 1));
    Arbitrary<String> members =
        Combinators.combine(Arbitraries.of("a", "0"), values)
            .as((name, value) -> '"' + name + "\":" + value);
    return Arbitraries.oneOf(
        values.list().ofMaxSize(3).map(all -> "[" + String.join(",", all) + "]"),
        members.list().ofMaxSize(3).map(all -> "{" + String.join(",", all) + "}"));
  }

  @Provide
  Arbitrary<String> steps() {
    return Arbitraries.of(".a", ".0", "['a']", "[\"0\"]", "[0]", "[1]")
        .list()
        .ofMaxSize(3)
        .map(steps -> String.join("", steps));
  }

  @Provide
  Arbitrary<String> wildcards() {
    return Arbitraries.of("", "[*]", ".*", ".[*]", "..*");
  }

  @Provide
  Arbitrary<List<String>> pathLists() {
    return steps().map(steps -> "$" + steps).list().ofMinSize(1).ofMaxSize(4);
  }
}
