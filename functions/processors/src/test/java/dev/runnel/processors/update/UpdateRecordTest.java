package dev.runnel.processors.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.FlowFile;
import dev.runnel.api.testing.StepTester;
import dev.runnel.processors.format.json.JsonRecordSetWriter;
import dev.runnel.processors.format.json.JsonTreeReader;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpdateRecordTest {
  private static final String BY_PATH = "Replacement Value Strategy: record-path-value\n";

  private static StepTester step(String properties) {
    return step(properties, "");
  }

  private static StepTester step(String properties, String readerProperties) {
    return StepTester.of(UpdateRecord.SPEC, "Record Reader: in\nRecord Writer: out\n" + properties)
        .service("in", JsonTreeReader.SPEC, readerProperties)
        .service("out", JsonRecordSetWriter.SPEC, "Output Grouping: output-oneline");
  }

  /** Records in and out stand on one line, with a space between them. */
  private static String update(String properties, String records) throws IOException {
    return step(properties.replace("; ", "\n"))
        .run(records.replace("} {", "}\n{"), Map.of("city", "Xi'an"))
        .text("success")
        .replace('\n', ' ');
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '`',
      textBlock =
          """
          /n: ${field.value:plus(1)} | {"n":1} {"n":2147483647} | {"n":2} {"n":"2147483648"}
          /n: ${field.value:length()} | {"n":"abc"} | {"n":"3"}
          /n: ${city} | {"n":1} | {"n":"Xi'an"}
          /a: 5; /b: 1.5; /c: 007; /d: ${no} | {"a":1,"b":1,"c":1,"d":1} | {"a":5,"b":"1.5","c":"007","d":""}
          /d: 2; /b: false | {"d":1.5,"b":true} | {"d":2.0,"b":false}
          /n: ${field.value} | {"n":12345678901234567890} | {"n":12345678901234567890}
          /z: 1; /y: ${record.index} | {"a":1} {"a":2} | {"a":1,"z":"1","y":"1"} {"a":2,"z":"1","y":"2"}
          /*: ${field.name}-${field.type} | {"a":1,"b":"x"} | {"a":"a-INT","b":"b-STRING"}
          /a: ${field('/b'):multiply(${field('/o/c')})} | {"a":0,"b":2,"o":{"c":3}} | {"a":6,"b":2,"o":{"c":3}}
          /a: 5; /b: ${field('/a')} | {"a":1} | {"a":5,"b":"5"}
          /l[*]/t: ${field('../p'):plus(1)} | {"l":[{"p":1},{"p":2}]} | {"l":[{"p":1,"t":"2"},{"p":2,"t":"3"}]}
          /l[-1]: x | {"l":[1,2]} {"l":[]} | {"l":[1,"x"]} {"l":[]}
          /b[../a > 1]: 0 | {"a":1,"b":7} {"a":2,"b":7} | {"a":1,"b":7} {"a":2,"b":0}
          //zip: 0 | {"zip":1,"o":{"l":[{"zip":2}]}} | {"zip":0,"o":{"l":[{"zip":0}]}}
          /*/zip: 0 | {"n":1,"o":{"zip":2},"p":{"q":1}} | {"n":1,"o":{"zip":0},"p":{"q":1}}
          /a/b/c: 1 | {"n":1} | {"n":1,"a":{"b":{"c":"1"}}}
          /a/b: 1 | {"a":null} | {"a":{"b":"1"}}
          /a/b: 1 | {"a":{"c":2}} {} | {"a":{"c":2,"b":"1"}} {"a":{"c":null,"b":"1"}}
          /a/b: ${field.value:toUpper()} | {"a":{"b":"x"}} {} | {"a":{"b":"X"}} {"a":null}
          """)
  void setsLiterals(String properties, String input, String expected) throws IOException {
    assertThat(update(properties, input)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '`',
      textBlock =
          """
          /s: /n; /n: concat(., 0); /w: /zz | {"n":1,"s":"x"} | {"n":10,"s":1,"w":null}
          /p: /o; /o/a: /n | {"n":2,"o":{"a":1}} | {"n":2,"o":{"a":2},"p":{"a":1}}
          /l[*]/x: ../y | {"l":[{"x":1,"y":2.5}]} | {"l":[{"x":2.5,"y":2.5}]}
          /l[*]: /l[0..-1][. = 3] | {"l":[1,3]} | {"l":[3,3]}
          /v: /l[*][./k = 'b']/v | {"l":[{"k":"a","v":1},{"k":"b","v":2}]} | {"l":[{"k":"a","v":1},{"k":"b","v":2}],"v":2}
          /l: /l[*]/k | {"l":[{"k":"a"},{"k":"b"}]} | {"l":["a","b"]}
          /d: toDate(/d, 'dd.MM.yyyy') | {"d":"x"} | failure
          /d: format(toDate(/d, 'd M yyyy'), 'yyyy/MM') | {"d":"2 1 2020"} | {"d":"2020/01"}
          /j: unescapeJson(/j) | {"j":"{\\"a\\":1,\\"b\\":[\\"x\\"]}"} | {"j":{"a":1,"b":["x"]}}
          /r: recordOf('a', /n); /m: mapOf('a', /n) | {"n":1} | {"n":1,"r":{"a":1},"m":{"a":"1"}}
          /: /o | {"n":1,"o":{"p":1}} | {"p":1}
          /: /o/* | {"n":1,"o":{"p":1,"q":"z"}} | {"p":1,"q":"z"}
          /: /n | {"n":1,"m":2} | {"n":1}
          /: unescapeJson(/j) | {"j":"{\\"a\\":1}"} {"j":"{\\"b\\":2}"} | {"a":1,"b":null} {"a":null,"b":2}
          /: /o | {"o":{"p":1}} {"o":null} | failure
          /s: concat(/s, '${city}') | {"s":"to "} | {"s":"to Xi'an"}
          """)
  void setsWhatPathsSelect(String properties, String input, String expected) throws IOException {
    if (expected.equals("failure")) {
      assertThat(step(BY_PATH + properties).run(input).text("failure")).isEqualTo(input);
    } else {
      assertThat(update(BY_PATH + properties, input)).isEqualTo(expected);
    }
  }

  @Test
  void takesAWholePathFromAnAttribute() throws IOException {
    StepTester step = step(BY_PATH + "/b: ${path}");

    assertThat(step.run("{\"a\":1}", Map.of("path", "concat(/a, 'x')")).text("success"))
        .isEqualTo("{\"a\":1,\"b\":\"1x\"}");
    assertThat(step.run("{}", Map.of("path", "/a[")).only("failure").attribute("error.code"))
        .isEqualTo("bad-record-path");
  }

  @Test
  void namesTheRecordAndFieldOfABadValue() throws IOException {
    String input = "{\"o\":{\"d\":\"28 2 2023\"}}\n{\"o\":{\"d\":\"30 2 2023\"}}";

    FlowFile failed = step("/o/d: ${field.value:toDate('d M yyyy')}").run(input).only("failure");

    assertThat(failed.content().text()).isEqualTo(input);
    assertThat(failed.attribute("error.line")).isEqualTo("2");
    assertThat(failed.attribute("error.field")).isEqualTo("o/d");
  }

  @Test
  void refusesToPutAFieldInWhatIsNotARecord() throws IOException {
    FlowFile failed = step("/l/x: 1").run("{\"l\":[{\"x\":0}]}").only("failure");

    assertThat(failed.attribute("error.message")).contains("use [*] for the elements");
  }

  @Test
  void keepsADateADateAndLeavesSharedDefaultsAlone() throws IOException {
    String schema =
        """
        Schema Access Strategy: schema-text-property
        Schema Text: '{"type":"record","name":"r","fields":[
          {"name":"t","type":{"type":"long","logicalType":"timestamp-millis"}},
          {"name":"l","type":{"type":"array","items":"string"},"default":["a"]}]}'
        """;

    assertThat(
            step("/t: ${field.value:plus(1000)}\n/l[0]: ${field.value}!", schema)
                .run("{\"t\":1000}\n{\"t\":2000}")
                .text("success"))
        .isEqualTo("{\"t\":2000,\"l\":[\"a!\"]}\n{\"t\":3000,\"l\":[\"a!\"]}");
  }

  @Test
  void numbersRecordsInOrderAcrossChunks() throws IOException {
    int count = 60_000;

    List<String> lines =
        step("/i: ${record.index}\n/j: ${nextInt():minus(${record.index})}")
            .run("{\"i\":0,\"j\":0}\n".repeat(count))
            .text("success")
            .lines()
            .toList();

    String offset = lines.getFirst().substring("{\"i\":1".length());
    assertThat(lines)
        .isEqualTo(IntStream.rangeClosed(1, count).mapToObj(i -> "{\"i\":" + i + offset).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '`',
      textBlock =
          """
          /a[: x | in the property's name at column 4
          /: x | a whole record cannot be set to text
          /a: ${field('price')} | in the path "price" at column 1
          Replacement Value Strategy: record-path-value; /a: concatt(/b) | did you mean "concat"?
          """)
  void refusesMistakesAtLoad(String properties, String message) {
    assertThatThrownBy(() -> step(properties.replace("; ", "\n")).step())
        .hasMessageContaining(message);
  }

  @Property(seed = "1", tries = 150)
  void aTopLevelFieldIsSetAsAnyOtherIs(
      @ForAll("oldValues") String first,
      @ForAll("oldValues") String second,
      @ForAll("literals") String literal)
      throws IOException {
    String input = "{\"a\":%s,\"b\":2} {\"a\":%s,\"b\":3}".formatted(first, second);

    for (String field : List.of("/a", "/new")) {
      assertThat(update(field + ": " + literal, input))
          .isEqualTo(update(field + "[/b > 0]: " + literal, input));
    }
  }

  @Provide
  Arbitrary<String> oldValues() {
    return Arbitraries.of("1", "2.5", "99999999999", "true", "null", "\"7\"", "[1]", "{\"c\":1}");
  }

  @Provide
  Arbitrary<String> literals() {
    return Arbitraries.of(
        "7",
        "true",
        "${field.value}",
        "${field.value:plus(1)}",
        "${field.name}${field.type}",
        "${field('/b'):divide(2.0)}",
        "${field('../b')}");
  }
}
