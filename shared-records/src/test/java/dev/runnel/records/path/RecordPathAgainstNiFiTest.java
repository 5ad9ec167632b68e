package dev.runnel.records.path;

import static dev.runnel.records.expression.Generators.choice;
import static dev.runnel.records.expression.Generators.fill;
import static net.jqwik.api.Arbitraries.oneOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.records.expression.Surroundings;
import dev.runnel.records.schema.DataType;
import dev.runnel.records.schema.Field;
import dev.runnel.records.schema.Schema;
import dev.runnel.records.schema.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.nifi.serialization.SimpleRecordSchema;
import org.apache.nifi.serialization.record.MapRecord;
import org.apache.nifi.serialization.record.RecordField;
import org.apache.nifi.serialization.record.RecordFieldType;
import org.apache.nifi.serialization.record.RecordSchema;

/** Generated paths give what NiFi's library gives, apart from the documented differences. */
class RecordPathAgainstNiFiTest {
  private static final Struct PERSON = Samples.person();

  @Property(seed = "1", tries = 4000, edgeCases = EdgeCasesMode.NONE)
  void selectsTheSameValues(@ForAll("paths") String path) {
    List<String> expected;
    try {
      expected =
          org.apache.nifi.record.path.RecordPath.compile(path)
              .evaluate((MapRecord) toNiFi(PERSON))
              .getSelectedFields()
              .map(field -> show(field.getValue()))
              .toList();
    } catch (RuntimeException _) {
      Assume.that(false);
      return;
    }
    RecordPath compiled = RecordPath.compile(path, Surroundings.utc());
    List<Object> values = compiled.values(PERSON);

    assertThat(values).as(path).map(value -> show(toNiFi(value))).isEqualTo(expected);
    assertThat(compiled.first(PERSON)).isEqualTo(values.isEmpty() ? null : values.getFirst());
  }

  @Provide
  Arbitrary<String> paths() {
    return oneOf(
        locations(),
        scalars(2),
        conditions(1),
        fill("/name[%s]", conditions(2)),
        fill("count(%s)", locations()),
        fill("fieldName(%s)", locations()),
        fill("escapeJson(%s)", oneOf(scalars(1), choice("/home", "/tags", "/scores"))),
        fill("unescapeJson(escapeJson(%s))", choice("/home", "/tags", "/scores", "/age", "/name")),
        fill("mapOf('a', concat(%s), /name, /age)", texts(1)),
        fill("recordOf('a', %s, /name, %s)", locations(), scalars(1)),
        fill("arrayOf(%s, /age)", scalarFields()),
        fill(
            "anchored(%s, %s)",
            choice("/home", "/places[*]", "/name"), choice("/city", "/*", "/zz")),
        fill("format(toDate('2021-03-04 05', 'yyyy-MM-dd HH', %s), 'd H', %s)", zones(), zones()));
  }

  private static Arbitrary<String> zones() {
    return choice("'UTC'", "'GMT+8'", "'America/New_York'");
  }

  private static Arbitrary<String> indexes() {
    return choice("*", "0", "1", "-1", "9", "-9", "0, 1", "1..9", "0..-1", "2..1", "1..-1, 0");
  }

  private static Arbitrary<String> locations() {
    Arbitrary<String> filters =
        fill("[./zip %s %s]", operators(), choice("7304", "10020", "/age", "/none"));
    return oneOf(
        scalarFields(),
        choice(
            "/", "/*", "/home", "/home/*", "/home/..", "/home/.", "/home//*", "/tags", "/scores"),
        fill(
            "%s%s%s",
            oneOf(choice("/home", "/*"), fill("/places[%s]", indexes())),
            oneOf(choice(""), filters),
            choice("", "/city", "/zip", "/zz", "/*", "/city/..", "/city/../zip")));
  }

  private static Arbitrary<String> scalarFields() {
    return oneOf(textFields(), choice("/age", "/home/zip"), fill("/scores[%s]", indexes()));
  }

  private static Arbitrary<String> textFields() {
    return oneOf(
        choice("/name", "/'code'", "/empty", "/blank", "/none", "/zz", "/home/city", "/home//city"),
        choice("/tags['a']", "/tags['b', 'z']", "/tags[*]"),
        fill("/places[%s]/city", indexes()));
  }

  private static Arbitrary<String> literals() {
    return choice("'o'", "' '", "''", "'John Doe'", "\"12\"", "'\\t'", "'it\\'s'", "'e'", "'中'");
  }

  private static Arbitrary<String> regexes() {
    return choice("'o.'", "'\\s+.*'", "'([JD])'", "'.*'", "'\\d+'", "'\\\\'", "/code");
  }

  private static Arbitrary<String> operators() {
    return choice("=", "!=", "<", "<=", ">", ">=");
  }

  private static Arbitrary<String> scalars(int depth) {
    return oneOf(
        texts(depth),
        scalarFields(),
        fill("coalesce(%s, %s)", scalarFields(), scalarFields()),
        fill("replaceNull(%s, %s)", scalarFields(), scalarFields()));
  }

  private static Arbitrary<String> texts(int depth) {
    if (depth == 0) {
      return textFields();
    }
    Arbitrary<String> text = texts(depth - 1);
    Arbitrary<String> other = oneOf(literals(), choice("/name", "/code", "/none"));
    Arbitrary<String> index = Arbitraries.integers().between(-12, 12).map(String::valueOf);
    return oneOf(
        fill("substring(%s, %s, %s)", choice("/name", "/none", "/age", "/empty"), index, index),
        fill(
            "substring%s(%s, %s)",
            choice("Before", "After", "BeforeLast", "AfterLast"), text, other),
        fill("replace(%s, %s, %s)", text, other, other),
        fill("replaceRegex(%s, %s, %s)", text, regexes(), oneOf(other, choice("'$0x'"))),
        fill("concat(%s, %s, %s)", text, other, scalarFields()),
        fill("join(%s, %s, %s)", literals(), text, oneOf(scalarFields(), choice("/scores"))),
        fill("%s(%s)", choice("trim", "base64Encode", "uuid5"), text),
        fill(
            "%s(%s)",
            choice("toUpperCase", "toLowerCase"), choice("/name", "/none", "/age", "/tags[*]")),
        fill("pad%s(%s, %s%s)", choice("Left", "Right"), text, index, choice("", ", 'ab'", ", ''")),
        fill("hash(%s, %s)", text, choice("'MD5'", "'SHA-256'")),
        fill("uuid5(concat(%s), '245b55a8-397d-4480-a41e-16603c8cf9ad')", text),
        fill("base64Decode(base64Encode(%s))", text),
        fill("toString(toBytes(%s, 'UTF-16'), 'UTF-16')", text));
  }

  private static Arbitrary<String> conditions(int depth) {
    Arbitrary<String> text = texts(depth - 1);
    Arbitrary<String> plain =
        oneOf(
            fill("%s(%s, %s)", choice("contains", "startsWith", "endsWith"), text, literals()),
            fill("%s(%s, %s)", choice("containsRegex", "matchesRegex"), text, regexes()),
            fill("%s(%s)", choice("isEmpty", "isBlank"), text),
            fill("%s %s %s", text, choice("=", "!="), oneOf(literals(), choice("/name", "/none"))),
            fill("%s %s %s", choice("/age", "/scores[*]"), operators(), choice("12", "/age")),
            fill("/code %s %s", choice("=", "<", ">="), choice("12", "/age")));
    return oneOf(plain, fill("not(%s)", plain));
  }

  private static Object toNiFi(Object value) {
    return switch (value) {
      case Struct record -> {
        Map<String, Object> values = new LinkedHashMap<>();
        record.schema().fieldNames().forEach(name -> values.put(name, toNiFi(record.get(name))));
        yield new MapRecord(schema(record.schema()), values);
      }
      case List<?> elements -> elements.stream().map(RecordPathAgainstNiFiTest::toNiFi).toArray();
      case null, default -> value;
    };
  }

  private static RecordSchema schema(Schema schema) {
    List<RecordField> fields = new ArrayList<>();
    for (Field field : schema.fields()) {
      fields.add(new RecordField(field.name(), type(field.type())));
    }
    return new SimpleRecordSchema(fields);
  }

  private static org.apache.nifi.serialization.record.DataType type(DataType type) {
    return switch (type) {
      case DataType.RecordOf of -> RecordFieldType.RECORD.getRecordDataType(schema(of.schema()));
      case DataType.ArrayOf of -> RecordFieldType.ARRAY.getArrayDataType(type(of.element()));
      case DataType.MapOf of -> RecordFieldType.MAP.getMapDataType(type(of.value()));
      default -> RecordFieldType.valueOf(type.toString()).getDataType();
    };
  }

  private static String show(Object value) {
    return switch (value) {
      case MapRecord record -> "record" + show(record.toMap());
      case Object[] elements -> show(Arrays.asList(elements));
      case List<?> elements ->
          elements.stream().map(RecordPathAgainstNiFiTest::show).toList().toString();
      case Map<?, ?> entries -> {
        Map<String, String> sorted = new TreeMap<>();
        entries.forEach((key, member) -> sorted.put(String.valueOf(key), show(member)));
        yield sorted.toString();
      }
      case String text -> '"' + text + '"';
      case null, default -> String.valueOf(value);
    };
  }
}
