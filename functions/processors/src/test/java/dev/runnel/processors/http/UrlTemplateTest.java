package dev.runnel.processors.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.records.BadDataException;
import dev.runnel.records.expression.Expression;
import dev.runnel.records.expression.Surroundings;
import dev.runnel.records.expression.Variables;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing here connects: these are only texts. */
class UrlTemplateTest {
  private static String fill(String template, String value) {
    return new UrlTemplate(Expression.compile(template, Surroundings.utc()))
        .evaluate(Variables.of(Map.of("v", value, "base", "http://h/api")))
        .toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          http://h/a%2Fb/北 京?q=50%#top           | x              | http://h/a%2Fb/%E5%8C%97%20%E4%BA%AC?q=50%25
          http://h?q=${v}&n=1                      | 北&n=2+%41#    | http://h/?q=%E5%8C%97%26n%3D2%2B%2541%23&n=1
          http://h/${v}/x                          | a/b?c          | http://h/a%2Fb%3Fc/x
          http://h/${v:urlEncode()}                | a b/+          | http://h/a%20b%2F%2B
          http://h/?q=${v:urlEncode()}             | a b&           | http://h/?q=a+b%26
          http://h/?q=${v:replace(' ','%20')}      | a b&           | http://h/?q=a%20b%26
          ${v}                                     | http://h/%2F?a=b&c=北 | http://h/%2F?a=b&c=%E5%8C%97
          ${base}/${v}?q=${v}                      | &              | http://h/api/%26?q=%26
          ${base}${v}                              | /next?page=2   | http://h/api/next?page=2
          http://h${v}                             | /next?page=2   | http://h/next?page=2
          http://h/x?${v}                          | a=1&b=2        | http://h/x?a=1&b=2
          http://${v}/x                            | my_host:8080   | http://my_host:8080/x
          http://${v}.example/                     | 北京           | http://xn--1lq90i.example/
          http://node${v}:81                       | 7              | http://node7:81/
          HTTP://[::1]:81                          | x              | http://[::1]:81/
          """)
  void encodesEachValueOnceForItsPlace(String template, String value, String expected) {
    assertThat(fill(template, value)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          http://h/a/${v}/b        | ..
          http://h/a${v}           | /%2e%2e/b
          http://h${v}             | .other.example
          http://h${v}             | @other.example
          http://${v}.example/     | other.example/
          http://${v}.example/     | other.example#
          http://h:${v}/           | 99999
          ${v}                     | file:///a
          ${v}                     | http://user:password@h/
          ${v}                     | ''
          """)
  void refusesAValueThatLeadsElsewhere(String template, String value) {
    assertThatThrownBy(() -> fill(template, value))
        .isInstanceOfSatisfying(
            BadDataException.class, fault -> assertThat(fault.code()).isEqualTo("invalid-url"));
  }

  @Property(seed = "20270104", tries = 300)
  void aServerReadsBackTheValue(
      @ForAll
          @StringLength(max = 8)
          @Chars({'a', '2', 'F', '%', '/', '?', '&', '=', '#', '+', ' ', '.', '\n', '北'})
          String value) {
    URI uri = URI.create(fill("http://h/-${v}?q=${v}", value));

    assertThat(uri.getPath()).isEqualTo("/-" + value);
    assertThat(uri.getRawPath().lastIndexOf('/')).isZero();
    assertThat(uri.getRawQuery()).doesNotContain("&");
    assertThat(URLDecoder.decode(uri.getRawQuery(), UTF_8)).isEqualTo("q=" + value);
  }

  @ParameterizedTest
  @CsvSource({
    "?p=2, http://h/a/b?p=2",
    "c d#x, http://h/a/c%20d",
    "../c%2Fd, http://h/c%2Fd",
    "//other/c, http://other/c",
    "https://other, https://other/"
  })
  void resolvesALocation(String location, String expected) {
    assertThat(Url.parse("http://h/a/b?p=1").resolve(location)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "http://h, http://H:80/x, true",
    "http://h, https://h, true",
    "https://h, http://h, false",
    "http://h, http://h:81, false",
    "http://h, http://sub.h, false"
  })
  void trustsOnlyTheSameServer(String from, String to, boolean trusted) {
    assertThat(Url.parse(from).trusts(Url.parse(to))).isEqualTo(trusted);
  }
}
