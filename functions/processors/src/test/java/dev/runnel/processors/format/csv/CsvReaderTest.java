package dev.runnel.processors.format.csv;

import static dev.runnel.processors.format.TextConversion.schema;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.api.spec.ConfigException;
import dev.runnel.processors.format.TextConversion;
import dev.runnel.processors.format.json.JsonRecordSetWriter;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReaderTest {
  private static final String HEADED = "Treat First Line as Header: true\n";
  private static final String PRICES = schema("item string", "unit_price double?");
  private static final String CLEAN =
      "[{\"item\":\"tea\",\"unit_price\":1.5},{\"item\":\"jam\",\"unit_price\":20.0}]";

  private static TextConversion reading(String properties) {
    return new TextConversion(CsvReader.SPEC, properties, JsonRecordSetWriter.SPEC, "");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "item,unit_price\ntea,1.5\njam,20\n",
        "\uFEFFitem,unit_price\r\ntea,1.5\r\njam,20",
        "item,unit_price\rtea,1.5\rjam,20\r",
        "\n\nitem,unit_price\n\ntea,1.5\n,\n  \njam,20\n\n",
        "item;unit_price\ntea;1,5\njam;20\n",
        "item\tunit_price\ntea\t1.5\njam\t20\n",
        "item|unit_price\ntea|1.5\njam|20\n",
        "sep=:\nitem:unit_price\ntea:1.5\njam:20\n",
        "item , \"unit_price\"\n \"tea\" , 1.5\njam,\"20\"\n",
        "item,unit_price,\ntea,1.5,\njam,20,\n",
        "item,unit_price\ntea,1.5,\njam,20,\n",
        "item,unit_price\ntea,1.5\nitem,unit_price\njam,20\n",
        "item,unit_price\ntea,1.5\n\uFEFFitem,unit_price\njam,20\n",
      })
  void readsFilesAsPeopleSaveThem(String file) throws IOException {
    assertThat(reading("").of(file)).isEqualTo(CLEAN);
    assertThat(reading(HEADED + PRICES).of(file)).isEqualTo(CLEAN);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Unit Price,ITEM,note\n1.5,tea,x\n20,jam,y\n",
        "Prices, March\n\nitem;unit_price\ntea;1,5\njam;20\n",
        "Item,\nitem,unit_price\ntea,1.5\njam,20\n"
      })
  void findsTheSchemasFieldsInTheHeader(String file) throws IOException {
    assertThat(reading(HEADED + PRICES).of(file)).isEqualTo(CLEAN);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Prices\n", "Prices;\n"})
  void asksWhetherAFirstLineIsATitle(String title) throws IOException {
    String file = title + "item;unit_price\ntea;1.5\njam;20\n";

    assertThat(reading("").faultIn(file)).contains("if line 1 is a title, set \"Lines to Skip\"");
    assertThat(reading("Lines to Skip: 1").of(file)).isEqualTo(CLEAN);
  }

  @Test
  void refusesAHeaderThatDoesNotSuitTheSchema() throws IOException {
    assertThat(reading(HEADED + PRICES).faultIn("a,b\n1,2\n")).contains("names none of the");
    assertThat(reading(HEADED + PRICES).faultIn("unit_price\n1\n"))
        .startsWith("line 1, field \"item\": the header");
    assertThat(reading(HEADED + PRICES).faultIn("item,item\n1,2\n")).contains("two columns");
    assertThat(reading(PRICES).faultIn("item,unit_price\n")).contains("Treat First Line as Header");
  }

  @Test
  void takesColumnsInOrderWhenToldToIgnoreTheirNames() throws IOException {
    assertThat(reading(HEADED + PRICES + "ignore-csv-header: true").of("a,b\ntea,1.5\njam,20"))
        .isEqualTo(CLEAN);
  }

  @Test
  void keepsColumnsWhoseNamesAreBlankOrRepeated() throws IOException {
    assertThat(reading("").of(",a,a,a_2\n1,2,3,4\n"))
        .isEqualTo("[{\"column_1\":1,\"a\":2,\"a_3\":3,\"a_2\":4}]");
    assertThat(reading("Allow Duplicate Header Names: false").faultIn("a,a\n1,2"))
        .startsWith("line 1: two columns are named \"a\"");
  }

  @Test
  void infersTypesThatLoseNoDigit() throws IOException {
    String file =
        """
        zip,lon,id,big,exact,phone,lot,mixed,ok
        007,116.4052887,228930314431312345,12345678901234567890,0.1234567890123456789,+86138,1e5,x,true
        12,20,0.5,1,2.5,5,2,3,FALSE
        """;

    assertThat(reading("").of(file))
        .isEqualTo(
            """
            [{"zip":"007","lon":116.4052887,"id":228930314431312345,"big":12345678901234567890,\
            "exact":0.1234567890123456789,"phone":"+86138","lot":"1e5","mixed":"x","ok":true},\
            {"zip":"12","lon":20.0,"id":0.5,"big":1,"exact":2.5,"phone":"5","lot":2,"mixed":3,\
            "ok":false}]""");
  }

  @Test
  void infersFromTheLastRowToo() throws IOException {
    assertThat(reading("").of("n\n" + "20\n".repeat(100_000) + "20.5\n"))
        .startsWith("[{\"n\":20.0},")
        .endsWith("{\"n\":20.5}]");
  }

  @Test
  void infersDatesOnlyByAGivenPattern() throws IOException {
    assertThat(reading("").of("d\n02/01/1970")).isEqualTo("[{\"d\":\"02/01/1970\"}]");
    assertThat(reading("Date Format: dd/MM/yyyy").of("d\n02/01/1970"))
        .isEqualTo("[{\"d\":86400000}]");
  }

  @Test
  void neverGuessesWhetherACommaGroupsThousands() throws IOException {
    String file = "item;unit_price\ntea;1,234\n";

    assertThat(reading("").of(file)).contains("\"1,234\"");
    assertThat(reading("").of(file + "jam;0,5")).contains(":1.234}");
    assertThat(reading(HEADED + PRICES).faultIn(file))
        .startsWith("line 2, field \"unit_price\": in \"1,234\"")
        .contains("Decimal Separator");
    assertThat(reading(HEADED + PRICES + "Decimal Separator: ','").of(file)).contains(":1.234}");
    assertThat(reading(HEADED + PRICES + "Decimal Separator: ','").faultIn(file + "jam;1.234"))
        .startsWith("line 3");
  }

  @Test
  void readsEveryColumnAsTextWhenAsked() throws IOException {
    assertThat(reading("Schema Access Strategy: Use String Fields From Header").of("a,b\n1,"))
        .isEqualTo("[{\"a\":\"1\",\"b\":null}]");
  }

  @Test
  void takesABackslashAsTextUnlessItIsTheEscapeCharacter() throws IOException {
    assertThat(reading("").of("a,b\nC:\\temp\\new\\,\"say \"\"hi\"\",\nthen go\""))
        .isEqualTo("[{\"a\":\"C:\\\\temp\\\\new\\\\\",\"b\":\"say \\\"hi\\\",\\nthen go\"}]");
    assertThat(reading("Escape Character: \\").of("a,b\nx\\,y\\tz\\\\,\"q\\\"r\\z\""))
        .isEqualTo("[{\"a\":\"x,y\\tz\\\\\",\"b\":\"q\\\"r\\\\z\"}]");
  }

  @Test
  void followsTheOptions() throws IOException {
    String options =
        "{Comment Marker: '#', Null String: NULL, Trim Fields: false, Quote Character: \"'\"}";

    assertThat(reading(options).of("#it's\na,b\n x ,NULL\n#,'\n'1,2',#"))
        .isEqualTo("[{\"a\":\" x \",\"b\":null},{\"a\":\"1,2\",\"b\":\"#\"}]");
    assertThat(reading("CSV Format: MySQL Format").of("a\tb\n\\N\t\"x\\\ty\\\nz\n"))
        .isEqualTo("[{\"a\":null,\"b\":\"\\\"x\\ty\\nz\"}]");
    assertThat(reading("Value Separator: ','").of("a;b\n1;2")).isEqualTo("[{\"a;b\":\"1;2\"}]");
    assertThat(reading("Value Separator: §").of("a§b\n1§\"§\""))
        .isEqualTo("[{\"a\":1,\"b\":\"§\"}]");
  }

  @Test
  void takesTheSeparatorFromAnAttribute() throws IOException {
    TextConversion conversion = reading("Value Separator: ${sep}");
    byte[] file = "a\tb\n1\t2".getBytes(UTF_8);

    assertThat(conversion.run(file, Map.of("sep", "\\t")).text("success"))
        .isEqualTo("[{\"a\":1,\"b\":2}]");
    assertThat(conversion.faultIn(file)).contains("\"Value Separator\" is \"\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Value Separator: ab", "Quote Character: ','", "Record Separator: '|'"})
  void refusesADialectThatCannotWork(String property) {
    assertThatThrownBy(() -> reading(property).of("")).isInstanceOf(ConfigException.class);
  }

  @Test
  void namesTheLineTheFieldAndTheValueOfAFault() throws IOException {
    TextConversion people =
        reading(
            schema("name string", "age int", "born {\"type\":\"int\",\"logicalType\":\"date\"}?"));
    String good = "\"two\nlines\",1\n";

    assertThat(people.faultIn(good + "x,18.9")).startsWith("line 3, field \"age\": \"18.9\"");
    assertThat(people.faultIn(good + "x")).startsWith("line 3, field \"age\": a value is required");
    assertThat(people.faultIn(good + "x,1,2024-02-30"))
        .startsWith("line 3, field \"born\": \"2024-02-30\"");
    assertThat(people.faultIn(good + "x,1,45322")).contains("a spreadsheet's count of days");
    assertThat(people.faultIn(good + "x,1,,more"))
        .startsWith("line 3: value 4, \"more\", is surplus");
    assertThat(people.faultIn(good + "x,1,,")).startsWith("line 3: the row has 4 values");
    assertThat(people.faultIn(good + "\"x,1\ny,2\n"))
        .startsWith("line 3: the quote that opens value 1");
    assertThat(people.faultIn(good + "\"x\"y,1"))
        .startsWith("line 3: text follows the closing quote");
  }

  @Test
  void refusesARecordPastTheLimit() throws IOException {
    assertThat(reading("").faultIn("a,b\n1,2\n3,\"" + "four,five\n".repeat(1_700_000)))
        .startsWith("line 3: the record that starts here is larger than 16 MB");
  }

  @Test
  void readsTheGivenCharacterSetAndNoOther() throws IOException {
    byte[] gbk = "a|b\nx|y\n東|北京\n".getBytes(Charset.forName("GBK"));

    assertThat(reading("Character Set: GBK").run(gbk, Map.of()).text("success"))
        .endsWith("{\"a\":\"東\",\"b\":\"北京\"}]");
    assertThat(
            reading("Character Set: UTF-16").run("a\n1".getBytes(UTF_16), Map.of()).text("success"))
        .isEqualTo("[{\"a\":1}]");
    assertThat(reading("").faultIn(gbk))
        .startsWith("line 3: the content is not UTF-8")
        .contains("Character Set");
    assertThat(reading("Character Set: US-ASCII").faultIn(gbk))
        .startsWith("line 3: the content is not US-ASCII");
  }

  @Test
  void readsARowThatStartsWithASpace() throws IOException {
    String fields = schema("chrono long", "label string?", "title string", "value float");

    assertThat(reading(fields + "Null String: NULL").of(" 132743569098900000,NULL,报警打开尚未确认,1\n"))
        .isEqualTo(
            "[{\"chrono\":132743569098900000,\"label\":null,\"title\":\"报警打开尚未确认\",\"value\":1.0}]");
  }

  @Test
  void readsNoRecordsFromAnEmptyFile() throws IOException {
    assertThat(reading("").of("")).isEqualTo("[]");
    assertThat(reading(HEADED + PRICES).of("\n")).isEqualTo("[]");
  }
}
